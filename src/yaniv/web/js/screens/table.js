/** The screen of one table, through all the stages of its game. */
import { t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { iconButton, redraw } from "../page.js";
import { board } from "../table/board.js";
import { gameEnd } from "../table/final.js";
import { roundEnd } from "../table/result.js";
import { openScores } from "../table/scores.js";
import { Session } from "../table/session.js";
import { openHelp } from "./help.js";
import { openSettings } from "./settings.js";

const goHome = () => location.assign("#/");

export class TableScreen {
  #session;
  #countdown;

  /** @param {string} id */
  constructor(id) {
    this.#session = new Session(id);
    this.#countdown = setInterval(() => this.#session.stage === "result" && redraw(), 500);
  }

  leave() {
    clearInterval(this.#countdown);
    this.#session.close();
  }

  template() {
    const session = this.#session;
    const hasGame = ["table", "result", "final"].includes(session.stage);
    const title = hasGame ? t("table.round", { number: session.view.round }) : t("app.name");
    const isCutOff = hasGame && !session.link.isOnline;
    return html`
      <div class="room">
        <header class="bar">
          ${iconButton("home", t("app.home"), goHome)}
          <h1>${session.stage === "final" ? t("result.final") : title}</h1>
          <p class="offline" role="status">${isCutOff ? t("app.reconnecting") : nothing}</p>
          ${hasGame ? iconButton("scores", t("scores.title"), () => openScores(session)) : nothing}
          ${iconButton("help", t("help.title"), openHelp)}
          ${iconButton("settings", t("settings.title"), openSettings)}
        </header>
        ${this.#stage()}
      </div>
    `;
  }

  #stage() {
    const session = this.#session;
    switch (session.stage) {
      case "connecting":
        return message(t("app.connecting"));
      case "lobby":
        return message(t("lobby.title"));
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
}

/**
 * @param {string} text
 * @param {unknown} [action]
 */
function message(text, action = nothing) {
  return html`<main class="cloth message"><p tabindex="-1" data-focus>${text}</p>${action}</main>`;
}
