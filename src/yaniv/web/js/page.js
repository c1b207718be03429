/** The page: one screen, at most one dialog over it, and a voice for screen readers. */
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { html, nothing, render } from "./lit.js";
import { settings } from "./storage.js";

/** @typedef {{ template(): unknown, leave?(): void }} Screen */

const ANNOUNCEMENTS_KEPT = 30;

/** @type {Screen | null} */
let screen = null;
/** @type {{ title: string, body: () => unknown } | null} */
let sheet = null;

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
dialog.addEventListener("close", () => {
  if (!dialog.open) sheet = null;
  redraw();
});
dialog.addEventListener("click", (event) => event.target === dialog && closeDialog());

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", redraw);
const systemTheme = () => (prefersDark.matches ? "dark" : "light");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {Screen} next */
export function show(next) {
  screen?.leave?.();
  screen = next;
  closeDialog();
  redraw();
}

export function redraw() {
  const root = document.documentElement;
  root.dataset.theme = settings.theme === "auto" ? systemTheme() : settings.theme;
  root.classList.toggle("four-colours", settings.fourColours);

  const hadFocus = document.activeElement !== document.body;
  render(screen?.template(), byId("screen"));
  render(sheet ? dialogContent(sheet) : nothing, dialog);
  // A card that was played takes the focus with it; a keyboard needs somewhere to go on from.
  if (hadFocus && document.activeElement === document.body) {
    all("[data-focus]")[0]?.focus({ preventScroll: true });
  }
}

/**
 * @param {string} title A phrase's key.
 * @param {() => unknown} body
 */
export function openDialog(title, body) {
  sheet = { title, body };
  redraw();
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

/** @param {NonNullable<typeof sheet>} content */
function dialogContent({ title, body }) {
  return html`
    <header>
      <h2 id="dialog-title">${t(title)}</h2>
      ${iconButton("close", t("app.close"), closeDialog)}
    </header>
    <div class="dialog-body" tabindex="0" role="group" aria-labelledby="dialog-title">${body()}</div>
  `;
}

/**
 * @param {Parameters<typeof icon>[0]} name
 * @param {string} label
 * @param {() => void} action
 * @param {boolean} [isOff]
 */
export function iconButton(name, label, action, isOff = false) {
  return html`<button class="icon-button" aria-label=${label} title=${label}
    aria-disabled=${isOff} @click=${() => isOff || action()}>${icon(name)}</button>`;
}

/** @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
