/** The game's end: who won, how the totals ran, and a rematch. */
/** @import { Session } from "./session.js" */
import { goToTable } from "../api.js";
import { listOf, t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { about, avatar, nameOf } from "../people.js";
import { saveSeat, seatAt } from "../storage.js";
import { chart } from "./chart.js";
import { rememberGame, reviewButton } from "./looking-back.js";

/** @param {Session} session */
export function gameEnd(session) {
  const { view, rounds } = session;
  rememberGame(session);
  const [winner] = view.winners;
  const title =
    view.winners.length === 1
      ? about(view, winner, "final.wins")
      : t("final.shared", { names: listOf(view.winners.map((seat) => nameOf(view, seat))) });
  return html`
    <main class="ending cloth">
      <div class="sheet paper final">
        <header>
          ${avatar(view, winner)}
          <div>
            <h2 tabindex="-1" data-focus>${title}</h2>
            <p>${t("final.rounds", { count: rounds.length })}</p>
            <p class="asked" aria-live="polite">${rematchNews(session)}</p>
          </div>
        </header>
        ${chart(view, rounds, session.rules.score_limit)}
        <ol class="standings">
          ${ranking(session).map(
            (seat) => html`<li ?data-winner=${view.winners.includes(seat)}>
              ${avatar(view, seat)}<bdi class="name">${nameOf(view, seat)}</bdi><b>${view.totals[seat]}</b>
            </li>`,
          )}
        </ol>
        <footer>
          <button class="button" @click=${() => location.assign("#/")}>${t("app.home")}</button>
          ${reviewButton(session)}${rematchButton(session)}
        </footer>
      </div>
    </main>
  `;
}

/** @param {Session} session Winners first, then whoever lasted longest, then the lowest total. */
function ranking({ view, rounds }) {
  const lasted = (/** @type {number} */ seat) =>
    rounds.filter(({ points }) => points[seat] !== null).length +
    Number(!view.out.includes(seat)) +
    Number(view.winners.includes(seat));
  // Whoever left in or before a round outlasted those whom the round before it put out.
  const left = (/** @type {number} */ seat) => view.left.indexOf(seat);
  return [...view.players.keys()].sort(
    (a, b) => lasted(b) - lasted(a) || left(b) - left(a) || view.totals[a] - view.totals[b],
  );
}

/** @param {Session} session */
function rematchNews({ view }) {
  if (view.rematch?.started) return t("final.started");
  if (!view.rematch || view.rematch.seat === view.seat) return nothing;
  return t("final.asked", { name: nameOf(view, view.rematch.seat) });
}

/** @param {Session} session */
function rematchButton(session) {
  const { view, token } = session;
  if (view.seat === null && !view.rematch && view.pass_to === undefined) return nothing;
  const rematch = async () => {
    const next = (view.rematch ? view : await session.ask("rematch"))?.rematch;
    if (!next) return;
    if (token && !seatAt(next.table).hasLeft) saveSeat(next.table, { token });
    goToTable(next.table);
  };
  return html`<button class="button primary" @click=${rematch}>${t("final.rematch")}</button>`;
}
