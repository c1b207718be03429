/** The table during a round: the cloth with the deck and the offer, and the viewer's hand. */
/** @import { Session } from "./session.js" */
import { BACK, cardName, cardPicture, cardRow, miniCard, split } from "../cards.js";
import { t } from "../i18n.js";
import { html, nothing, repeat } from "../lit.js";
import { redraw } from "../page.js";
import { avatar, nameOf } from "../people.js";
import { onKey } from "./keyboard.js";
import { withKeys } from "./pick.js";
import { otherSeats, shoutOf } from "./seats.js";
import { canHurry, hurry, tapCall, tapDraw, tapHand } from "./taps.js";

/** @param {Session} session */
export function board(session) {
  const { view } = session;
  /** @param {Event} event */
  const onTap = ({ target }) => /** @type {Element} */ (target).closest("button") || hurry(session);
  const others = view.players.length - (view.seat === null ? 0 : 1);
  return html`
    <main class="table" data-crowd=${others > 5 ? "many" : others > 3 ? "some" : "few"}
      ?data-my-turn=${session.isMyTurn} @click=${onTap}
      @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(session, event)}>
      <div class="cloth">
        ${otherSeats(session)}
        <div class="piles">${deck(session)}${offer(session)}</div>
        <p class="caption" aria-hidden="true">${session.caption}</p>
      </div>
      <div class="mine">
        ${prompt(session)}
        ${session.isPlaying ? html`${hand(session)}${dock(session)}` : watching(session)}
      </div>
    </main>
  `;
}

/** @param {Session} session */
function deck(session) {
  const { view, pick } = session;
  return html`
    <button class="deck" aria-label=${t("table.deck", { count: view.deck })}
      aria-disabled=${!pick.move(view, "deck")} ?data-empty=${view.deck === 0}
      @click=${() => tapDraw(session, "deck")}>
      ${cardPicture(BACK)}<span class="count">${view.deck}</span>
    </button>
  `;
}

/** @param {Session} session */
function offer(session) {
  const { view, pick } = session;
  const [cards, takeable] = [split(view.offer), split(view.takeable)];
  /** A card in the middle may have a twin at an end. */
  const canTake = (/** @type {string} */ card, /** @type {number} */ place) =>
    takeable.length === cards.length ||
    place === cards.length - 1 ||
    (place === 0 && takeable.length > 1) ||
    (!takeable.includes(card) && pick.move(view, card) !== "");
  return html`
    <div class="offer" role="group" aria-label=${t("table.offer")}>
      ${cards.map(
        (card, place) => html`<button data-card=${card} aria-label=${cardName(card)}
          aria-disabled=${!(canTake(card, place) && pick.move(view, card))}
          ?data-dimmed=${!canTake(card, place)}
          @click=${() => tapDraw(session, card)}>${cardPicture(card)}</button>`,
      )}
    </div>
  `;
}

/** @param {Session} session */
function hand(session) {
  const { view, pick } = session;
  return html`
    <div class="hand" role="group" aria-label=${t("table.hand")} data-seat=${view.seat}>
      ${repeat(
        withKeys(view.hand),
        ({ key }) => key,
        ({ card, key }) => {
          const isPicked = pick.keys.includes(key);
          const isHinted = pick.keys.length > 0 && !isPicked && pick.isJoinedBy(view, card);
          return html`<button data-card=${card} data-key=${key} data-focus
            aria-label=${cardName(card)} aria-pressed=${isPicked} ?data-hinted=${isHinted}
            aria-description=${isHinted ? t("table.joins") : nothing}
            @click=${() => tapHand(session, { card, key })}>${cardPicture(card)}</button>`;
        },
      )}
    </div>
  `;
}

/** @param {Session} session What to do next, or the choice of where a joker lies. */
function prompt(session) {
  const { view, pick, notice } = session;
  const layouts = pick.layouts(view);
  if (notice || layouts.length < 2) {
    return html`<div class="prompt"><p ?data-notice=${notice}>${notice || promptText(session)}</p></div>`;
  }
  const choose = (/** @type {string} */ layout) => {
    pick.chosen = layout;
    redraw();
  };
  return html`<div class="prompt" role="group" aria-label=${t("table.layouts")}>
    ${layouts.map(
      (layout) => html`<button class="chip" aria-pressed=${layout === pick.laid(view)}
        @click=${() => choose(layout)}>${cardRow(layout, miniCard)}</button>`,
    )}
  </div>`;
}

/** @param {Session} session */
function promptText(session) {
  const { view, pick } = session;
  if (view.to_act === null) return t("prompt.round_over");
  if (!session.isMyTurn) {
    const name = nameOf(view, view.to_act);
    return t(canHurry(session) ? "prompt.hurry" : "prompt.waiting", { name });
  }
  if (pick.keys.length > 0) return t(pick.laid(view) ? "prompt.draw" : "prompt.add");
  return t(view.call === "allowed" ? "prompt.pick_or_call" : "prompt.pick");
}

/** @param {Session} session The viewer's total, the hand's value and the call button. */
function dock(session) {
  const { view, pick, rules } = session;
  const seat = view.seat ?? 0;
  const left = pick.matches(view)[0]?.left;
  const word = t("table.call", { word: rules.call_word });
  return html`
    <div class="dock">
      <p class="own">
        ${avatar(view, seat)}
        <span class="figure"><small>${t("result.total")}</small> <b>${view.totals[seat]}</b></span>
        ${shoutOf(session, seat)}
      </p>
      <p class="value">
        <span class="figure" aria-hidden="true">
          <small>${t("table.value")}</small>
          <b dir="ltr">${view.value}${left === undefined ? nothing : html` <i>→ ${left}</i>`}</b>
        </span>
        <span class="unseen" aria-live="polite">
          ${left === undefined ? t("table.value_now", { value: view.value }) : t("table.value_after", { value: left })}
        </span>
      </p>
      <button class="button call" aria-label=${word} aria-disabled=${view.call !== "allowed"}
        @click=${() => tapCall(session)}>
        ${word}
        ${view.call === "allowed" ? nothing : html`<small>${t("table.call_limit", { most: session.highestCall })}</small>`}
      </button>
    </div>
  `;
}

/** @param {Session} session */
function watching({ view, link }) {
  if (view.seat === null) return nothing;
  const onlyBotsAreIn = view.players.every(({ bot }, seat) => bot || view.out.includes(seat));
  const skip = () => link.send({ type: "hurry", to_end: true });
  return html`<div class="watching">
    <p>${t("prompt.out")}</p>
    ${onlyBotsAreIn ? html`<button class="button" data-focus @click=${skip}>${t("table.skip")}</button>` : nothing}
  </div>`;
}
