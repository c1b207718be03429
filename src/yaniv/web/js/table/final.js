/** The game's end: who won, how the totals ran, and a rematch. */
/** @import { Session } from "./session.js" */
import { playBots } from "../api.js";
import { listOf, t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { about, avatar, nameOf } from "../people.js";
import { chart } from "./chart.js";

/** @param {Session} session */
export function gameEnd(session) {
  const { view, rounds } = session;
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
          ${session.notice ? html`<p class="error">${session.notice}</p>` : nothing}
          <button class="button" @click=${() => location.assign("#/")}>${t("app.home")}</button>
          ${rematchButton(session)}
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
  return [...view.players.keys()].sort(
    (a, b) => lasted(b) - lasted(a) || view.totals[a] - view.totals[b],
  );
}

/** @param {Session} session */
function rematchButton(session) {
  const bots = session.view.players.flatMap(({ bot }) => bot ?? []);
  if (session.view.seat === null || bots.length < session.view.players.length - 1) return nothing;
  const rematch = () =>
    playBots(bots, session.rules).catch(({ message }) => session.explain(message));
  return html`<button class="button primary" @click=${rematch}>${t("final.rematch")}</button>`;
}
