/** The review on a screen of its own: `#/review/TABLE/SEAT`, or `#/review` for a file. */
import { t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { iconButton, redraw } from "../page.js";
import { chosen, fileButton } from "../review/file.js";
import { Review } from "../review/review.js";
import { pastGame } from "../storage.js";

export class ReviewScreen {
  /** @type {Review | undefined} */
  #review;
  #table;

  /** @param {string[]} path */
  constructor([table, seat]) {
    this.#table = table;
    if (table) {
      const own = pastGame(table)?.seat;
      this.#review = new Review({ table }, /^\d$/.test(seat) ? Number(seat) : (own ?? 0), {
        own,
        onSeat: (other) => history.replaceState(null, "", `#/review/${table}/${other}`),
      });
    } else if (chosen.file) this.#review = new Review({ file: chosen.file }, 0);
  }

  leave() {
    this.#review?.leave();
  }

  #open = (/** @type {File} */ file) => {
    this.leave();
    chosen.file = file;
    this.#review = new Review({ file }, 0);
    redraw();
  };

  template() {
    return html`<div class="room study">
      <header class="bar">
        ${iconButton("home", t("app.home"), () => location.assign("#/"))}
        <h1 tabindex="-1" data-focus>${t("review.title")}</h1>
        ${this.#table ? nothing : fileButton(this.#open)}
        ${iconButton("scores", t("games.title"), () => location.assign("#/games"))}
      </header>
      <main class="review">
        ${this.#review?.template() ?? html`<p class="waiting">${t("review.choose")}</p>`}
      </main>
    </div>`;
  }
}
