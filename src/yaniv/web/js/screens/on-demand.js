/** A screen whose code is fetched only when someone goes to it. */
/** @import { Screen } from "../page.js" */
import { t } from "../i18n.js";
import { html } from "../lit.js";
import { all, redraw } from "../page.js";

/** A browser never fetches a failed module again, until the page is reloaded. */
export function loadFailure() {
  return html`<p role="alert">${t("app.offline")}</p>
    <div class="actions">
      <button class="button primary" @click=${() => location.reload()}>${t("app.reload")}</button>
    </div>`;
}

/** @template Module */
export class OnDemand {
  /** @type {Screen | undefined} */
  #screen;
  #hasFailed = false;
  #hasLeft = false;

  /**
   * @param {Promise<Module>} loading
   * @param {(module: Module) => Screen} open
   */
  constructor(loading, open) {
    loading.then(
      (module) => {
        if (this.#hasLeft) return;
        this.#screen = open(module);
        redraw();
        all("[data-focus]")[0]?.focus({ preventScroll: true });
      },
      () => {
        this.#hasFailed = true;
        redraw();
      },
    );
  }

  leave() {
    this.#hasLeft = true;
    this.#screen?.leave?.();
  }

  template() {
    return (
      this.#screen?.template() ??
      html`<div class="room">
        <header class="bar"><h1>${t("app.name")}</h1></header>
        <main class="cloth message">${this.#hasFailed ? loadFailure() : t("app.connecting")}</main>
      </div>`
    );
  }
}
