/** The home screen. */
import { playBots } from "../api.js";
import { cardPicture } from "../cards.js";
import { t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { iconButton, redraw } from "../page.js";
import { BOT_PORTRAITS, portrait } from "../people.js";
import { settings, unfinishedTable } from "../storage.js";
import { openHelp } from "./help.js";
import { changeSettings, choice, openSettings } from "./settings.js";

const LEVELS = ["greedy", "careful"];
const FAN = ["?", "AS", "JH", "X", "2D"];

export class Home {
  #error = "";
  #isDealing = false;

  template() {
    const unfinished = unfinishedTable();
    return html`
      <main class="home">
        <div class="cloth banner">
          <div class="fan" aria-hidden="true">${FAN.map(cardPicture)}</div>
          <h1>
            <svg viewBox="0 0 300 110" role="img" aria-label=${t("app.name")}>
              <use href="art/avatars.svg#wordmark"></use>
            </svg>
          </h1>
          <p>${t("app.tagline")}</p>
        </div>
        <div class="doors">
          ${
            unfinished
              ? html`<button class="button primary" data-focus
                  @click=${() => location.assign(`#/table/${unfinished}`)}>${t("home.continue")}</button>`
              : nothing
          }
          <button class="button ${unfinished ? "" : "primary large"}" data-focus
            @click=${() => this.#play()}>${t("home.play")}</button>
          ${this.#error ? html`<p class="error" role="alert">${this.#error}</p>` : nothing}
          ${opponents()}
          <div class="links">
            <button class="link" @click=${openHelp}>${t("help.title")}</button>
            <button class="link" @click=${openSettings}>${t("settings.title")}</button>
          </div>
        </div>
      </main>
    `;
  }

  async #play() {
    if (this.#isDealing) return;
    this.#isDealing = true;
    try {
      await playBots(Array(settings.bots).fill(settings.level));
    } catch (error) {
      this.#error = /** @type {Error} */ (error).message;
      this.#isDealing = false;
      redraw();
    }
  }
}

function opponents() {
  const { bots } = settings;
  const isFull = bots >= BOT_PORTRAITS.length;
  return html`
    <div class="opponents paper">
      <div class="stepper">
        ${iconButton("minus", t("home.fewer"), () => changeSettings({ bots: bots - 1 }), bots <= 1)}
        <div>
          <div class="portraits">${BOT_PORTRAITS.slice(0, bots).map((id) => portrait(id))}</div>
          <p aria-live="polite">${t("home.bots", { count: bots })}</p>
        </div>
        ${iconButton("plus", t("home.more"), () => changeSettings({ bots: bots + 1 }), isFull)}
      </div>
      ${choice("level", t("home.level"), LEVELS, (level) => t(`level.${level}`))}
    </div>
  `;
}
