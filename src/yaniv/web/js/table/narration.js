/** Moves in words: a caption for the eye, and fuller speech for a screen reader. */
/** @import { GameEvent, RoundResult } from "../types.js" */
/** @import { Session } from "./session.js" */
import { BACK, spoken, written } from "../cards.js";
import { t } from "../i18n.js";
import { about, nameOf } from "../people.js";

/**
 * @param {Session} session
 * @param {GameEvent[]} events
 */
export function caption(session, events) {
  return events.map((event) => sentence(session, event, written)).join(" ");
}

/**
 * @param {Session} session
 * @param {GameEvent[]} events
 */
export function speech(session, events) {
  const { view } = session;
  const lines = events.map((event) =>
    event.type === "round-end" ? outcome(session, event.result) : sentence(session, event, spoken),
  );
  if (session.isMyTurn) {
    lines.push(t("log.your_turn", { cards: spoken(view.takeable) }));
    lines.push(t("table.value_now", { value: view.value }));
    if (view.call === "allowed") lines.push(t("log.may_call"));
  }
  return lines.join(" ");
}

/**
 * The word stamped on a round, and the line under it.
 * @param {Session} session
 * @param {RoundResult} result
 */
export function verdict({ view, rules }, { ending, winner }) {
  return {
    stamp:
      ending === "yaniv" ? t("table.call", { word: rules.call_word }) : t(`result.stamp.${ending}`),
    line: about(view, winner, ending === "asaf" ? "result.catches" : "result.wins"),
  };
}

/**
 * @param {Session} session
 * @param {GameEvent} event
 * @param {(cards: string) => string} say
 */
function sentence({ view, rules }, event, say) {
  /** @param {string} cards */
  const faces = (cards) => (cards.includes(BACK) ? "" : say(cards));
  switch (event.type) {
    case "round-end":
      return "";
    case "reshuffle":
      return t("log.reshuffle");
    case "discard":
      return about(view, event.seat, event.from === "deck" ? "log.draw" : "log.take", {
        cards: say(event.cards),
        card: faces(event.card),
      });
    default:
      return about(view, event.seat, `log.${event.type}`, {
        number: view.round,
        word: ("word" in event && event.word) || rules.call_word,
        cards: "cards" in event ? faces(event.cards) : "",
      });
  }
}

/**
 * @param {Session} session
 * @param {RoundResult} result
 */
function outcome(session, result) {
  const { stamp, line } = verdict(session, result);
  const scores = result.hands.flatMap((hand, seat) => {
    const [points, total] = [result.points[seat] ?? 0, result.totals[seat]];
    const name = nameOf(session.view, seat);
    return hand === null ? [] : [t("log.score", { name, hand, points, total })];
  });
  return [stamp, `${line}.`, ...scores].join(" ");
}
