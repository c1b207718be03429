/** A link to hand to someone. Over plain HTTP there is no clipboard API and no share sheet. */
import { t } from "./i18n.js";
import { html, nothing } from "./lit.js";
import { announce, redraw } from "./page.js";

const COPIED_MS = 2000;

let copied = "";

/**
 * @param {string} label
 * @param {string} url
 */
export function linkField(label, url) {
  /** @param {Event} event */
  const copy = async ({ currentTarget }) => {
    /** @type {HTMLElement} */ (currentTarget).parentElement?.querySelector("input")?.select();
    const isCopied = navigator.clipboard
      ? await navigator.clipboard.writeText(url).then(
          () => true,
          () => false,
        )
      : document.execCommand("copy");
    if (!isCopied) return; // it stays selected, for copying by hand
    copied = url;
    announce(t("share.copied"));
    redraw();
    setTimeout(() => {
      copied = "";
      redraw();
    }, COPIED_MS);
  };
  const send = () => navigator.share({ url }).catch(() => "The player closed the share sheet.");
  return html`<div class="link-field">
    <input readonly dir="ltr" aria-label=${label} .value=${url}>
    <button class="button small" @click=${copy}>${t(copied === url ? "share.copied" : "share.copy")}</button>
    ${"share" in navigator ? html`<button class="button small" @click=${send}>${t("share.send")}</button>` : nothing}
  </div>`;
}
