/** What the ends of a round and of a game share: the way to the review, and My games. */
/** @import { Session } from "./session.js" */
import { t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { isDialogOpen, openDialog } from "../page.js";
import { loadFailure } from "../screens/on-demand.js";
import { pastGame, savePastGame } from "../storage.js";

/** @param {Session} session */
export function reviewButton(session) {
  if (session.view.is_lesson) return nothing;
  const open = async () => {
    const module = await import("../review/at-table.js").catch(() => null);
    if (session.isClosed || isDialogOpen()) return;
    if (module) module.openReview(session);
    else openDialog("review.title", loadFailure);
  };
  return html`<button class="button look-back" @click=${open}>${t("review.title")}</button>`;
}

/** @param {Session} session Whoever is out has a result, even if the others play on. */
export function rememberGame({ id, view }) {
  const { seat, players, winners, out, phase, is_lesson } = view;
  if (seat === null || is_lesson || !(phase === "over" || out.includes(seat))) return;
  if (pastGame(id)) return;
  savePastGame({
    table: id,
    at: Date.now(),
    seat,
    players: players.map(({ id, name, bot }) => ({ id, name, bot })),
    won: winners.includes(seat),
  });
}
