/** The screen of one table, through all the stages of its game. */
import { t } from "../i18n.js";
import { loadLobby } from "../lazy.js";
import { html, nothing } from "../lit.js";
import { iconButton, redraw } from "../page.js";
import { board } from "../table/board.js";
import { gameEnd } from "../table/final.js";
import { onKey } from "../table/keyboard.js";
import { openMenu, openReactions } from "../table/menu.js";
import { roundEnd } from "../table/result.js";
import { openScores } from "../table/scores.js";
import { Session } from "../table/session.js";
import { openHelp } from "./help.js";
import { openSettings } from "./settings.js";

const TICK_MS = 500;
const RETRY_MS = 2000;

const goHome = () => location.assign("#/");

export class TableScreen {
  #session;
  #ticker;
  /** @type {{ template(): unknown } | "loading" | undefined} A game against bots never needs it. */
  #lobby;

  /** @param {string} id */
  constructor(id) {
    this.#session = new Session(id);
    this.#ticker = setInterval(() => this.#session.showsTime && redraw(), TICK_MS);
    addEventListener("keydown", this.#onKey);
  }

  #onKey = (/** @type {KeyboardEvent} */ event) => onKey(this.#session, event);

  leave() {
    removeEventListener("keydown", this.#onKey);
    clearInterval(this.#ticker);
    this.#session.close();
  }

  template() {
    const session = this.#session;
    const { stage, view } = session;
    const hasGame = stage === "table" || stage === "result" || stage === "final";
    const isCutOff = (hasGame || stage === "lobby") && !session.link.isOnline;
    const canReact = hasGame && view.seat !== null && session.hasCompany;
    const help = () => openHelp(session.houseRules, view?.settings);
    return html`
      <div class="room">
        <header class="bar">
          ${iconButton("home", t("app.home"), goHome)}
          <h1>${this.#title()}</h1>
          <p class="offline" role="status">${isCutOff ? t("app.reconnecting") : nothing}</p>
          ${canReact ? iconButton("react", t("menu.react"), () => openReactions(session)) : iconButton("help", t("help.title"), help)}
          ${
            hasGame
              ? html`${iconButton("scores", t("scores.title"), () => openScores(session))}
                ${iconButton("menu", t("menu.title"), () => openMenu(session))}`
              : iconButton("settings", t("settings.title"), openSettings)
          }
        </header>
        ${this.#stage()}
      </div>
    `;
  }

  #title() {
    const { stage, view } = this.#session;
    if (stage === "table" || stage === "result") return t("table.round", { number: view.round });
    return t(stage === "final" ? "result.final" : stage === "lobby" ? "lobby.title" : "app.name");
  }

  #stage() {
    const session = this.#session;
    switch (session.stage) {
      case "connecting":
        return message(session.notice || t("app.connecting"));
      case "lobby":
        if (!this.#lobby) this.#loadLobby();
        return typeof this.#lobby === "object"
          ? this.#lobby.template()
          : message(t("app.connecting"));
      case "failed":
        return message(
          session.notice,
          html`<button class="button primary" @click=${goHome}>${t("app.home")}</button>`,
        );
      case "table":
        return board(session);
      case "result":
        return session.view.result ? roundEnd(session, session.view.result) : gameEnd(session);
      case "final":
        return gameEnd(session);
    }
  }

  async #loadLobby() {
    this.#lobby = "loading";
    try {
      this.#lobby = new (await loadLobby()).Lobby(this.#session);
      redraw();
    } catch {
      setTimeout(() => this.#session.isClosed || this.#loadLobby(), RETRY_MS);
    }
  }
}

/**
 * @param {string} text
 * @param {unknown} [action]
 */
export function message(text, action = nothing) {
  return html`<main class="cloth message"><p tabindex="-1" data-focus>${text}</p>${action}</main>`;
}
