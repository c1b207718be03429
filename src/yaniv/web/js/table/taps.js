/** What each tap at the table does, and what it says when it can do nothing. */
/** @import { Session } from "./session.js" */
import { split } from "../cards.js";
import { t } from "../i18n.js";
import { html } from "../lit.js";
import { closeDialog, openDialog, redraw } from "../page.js";

/**
 * @param {Session} session
 * @param {{ card: string, key: string }} tapped
 */
export function tapHand(session, tapped) {
  if (session.link.isMoving) return;
  session.notice = "";
  if (session.pick.toggle(session.view, tapped)) redraw();
  else session.explain(t("why.no_meld"));
}

/**
 * @param {Session} session
 * @param {string} draw "deck", or a card of the offer.
 */
export function tapDraw(session, draw) {
  const move = session.pick.move(session.view, draw);
  if (move) return session.play(move);
  hurry(session);
  session.explain(t(whyNoDraw(session, draw)));
}

/**
 * @param {Session} session
 * @param {string} draw
 */
function whyNoDraw({ view, pick, isMyTurn }, draw) {
  const takeable = split(view.takeable);
  if (!isMyTurn) return "why.not_your_turn";
  if (draw === "deck" && view.deck === 0) return "why.deck_empty";
  if (draw !== "deck" && !takeable.includes(draw)) {
    return takeable.length === 1 ? "why.take.top" : "why.take.ends";
  }
  return pick.keys.length === 0 ? "why.pick_first" : "why.unfinished";
}

/** @param {Session} session */
export function tapCall(session) {
  const outlook = session.view.call;
  if (outlook === "allowed") return session.play("call");
  if (outlook === "refused") {
    const most = session.highestCall;
    return session.explain(session.isMyTurn ? t("why.call", { most }) : t("why.not_your_turn"));
  }
  const confirm = () => {
    closeDialog();
    // The game goes on behind the question, and may have made it another one.
    if (session.view.call === outlook) session.play("call");
    else tapCall(session);
  };
  openDialog(
    "confirm.title",
    () => html`
      <p>${t(`confirm.${outlook}`, { penalty: session.rules.asaf_penalty })}</p>
      <div class="actions">
        <button class="button" @click=${confirm}>${t("confirm.call")}</button>
        <button class="button primary" autofocus @click=${closeDialog}>${t("app.cancel")}</button>
      </div>
    `,
  );
}

/** @param {Session} session */
export function canHurry({ view }) {
  return view.seat !== null && view.to_act !== null && view.players[view.to_act].bot !== null;
}

/** @param {Session} session */
export function hurry(session) {
  if (canHurry(session)) session.link.send({ type: "hurry" });
}
