/** What this phone knows of a table. News is shown one move at a time, so that each can be seen. */
/** @import { GameEvent, RoundResult, Rules, Update, View, Welcome } from "../types.js" */
import { errorText } from "../api.js";
import { announce, redraw } from "../page.js";
import { cue } from "../sound.js";
import { markUnfinished, tokenFor } from "../storage.js";
import { Link } from "./link.js";
import { animate, isCalm, measure, pause } from "./motion.js";
import { caption, speech } from "./narration.js";
import { Pick } from "./pick.js";

const CALL_MS = 1000;
const NOTICE_MS = 2500;
/** With more moves than this waiting, they are not shown one by one. */
const LONGEST_BACKLOG = 8;

export class Session {
  /** Undefined until `stage` leaves "connecting"; so are the rules. */
  view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  rules = /** @type {Rules} */ ({});
  highestCall = 0;
  /** @type {RoundResult[]} */
  rounds = [];
  /** @type {"connecting" | "failed" | "lobby" | "table" | "result" | "final"} */
  stage = "connecting";
  pick = new Pick();
  /** The last move, in words. */
  caption = "";
  /** Why a tap did nothing, or why the table can't be shown. */
  notice = "";
  /** @type {{ seat: number, word: string } | null} */
  shout = null;
  /** Whether the round's end is shown at once rather than hand by hand. */
  isRevealed = false;

  /** @type {(Welcome | Update)[]} */
  #backlog = [];
  #isShowing = false;
  #isClosed = false;
  #clockSkew = 0;
  #noticeTimer = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.token = tokenFor(id);
    this.link = new Link(id, this.token, {
      onNews: (message) => this.#receive(message),
      onChange: redraw,
      onError: (error, isFinal) => {
        if (!isFinal) return this.explain(errorText(error));
        markUnfinished(id, false);
        this.stage = "failed";
        this.notice = errorText(error);
        redraw();
      },
    });
  }

  close() {
    this.#isClosed = true;
    this.link.close();
  }

  get isMyTurn() {
    return this.view.seat !== null && this.view.to_act === this.view.seat;
  }

  /** Whether the viewer has a seat and is still in the game. */
  get isPlaying() {
    return this.view.seat !== null && !this.view.out.includes(this.view.seat);
  }

  /** @param {number} serverTime */
  secondsUntil(serverTime) {
    return Math.max(0, Math.ceil(serverTime - this.#clockSkew - Date.now() / 1000));
  }

  /** @param {string} move */
  play(move) {
    if (this.link.isMoving) return;
    this.notice = "";
    this.link.move(move, this.view.turn);
    redraw();
  }

  /** @param {string} reason */
  explain(reason) {
    this.notice = reason;
    announce(reason);
    cue("wrong");
    redraw();
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => {
      if (this.stage !== "failed") this.notice = "";
      redraw();
    }, NOTICE_MS);
  }

  /** @param {Welcome | Update} message */
  async #receive(message) {
    this.#clockSkew = message.now - Date.now() / 1000;
    this.#backlog.push(message);
    if (this.#isShowing) return;
    this.#isShowing = true;
    try {
      for (
        let next = this.#backlog.shift();
        next && !this.#isClosed;
        next = this.#backlog.shift()
      ) {
        await (next.type === "welcome" ? this.#showWelcome(next) : this.#showUpdate(next));
      }
    } finally {
      this.#isShowing = false;
    }
  }

  /** @param {Welcome} welcome */
  async #showWelcome({ view, rules, rounds, highest_call }) {
    const isFreshDeal = !this.view && view.phase === "playing" && view.turn === 1;
    Object.assign(this, { rules, rounds, highestCall: highest_call, isRevealed: true });
    if (isFreshDeal) {
      await this.#showUpdate({ events: [{ type: "deal", seat: view.to_act ?? 0 }], view });
      return;
    }
    if (view.turn !== this.view?.turn) this.caption = "";
    this.#setView(view);
    this.#settle("final");
    announce(speech(this, []));
  }

  /** @param {{ events: GameEvent[], view: View }} update */
  async #showUpdate({ events, view }) {
    const ending = events.find((event) => event.type === "round-end");
    if (ending) this.rounds.push(ending.result);
    if (events.length === 0 || this.#backlog.length > LONGEST_BACKLOG) {
      this.#setView(view);
      this.isRevealed ||= events.length > 0;
      this.#settle(this.stage === "result" && events.length === 0 ? "result" : "final");
      return;
    }

    const [before, wasMyTurn] = [measure(), this.view && this.isMyTurn];
    const call = events.find((event) => event.type === "call" || event.type === "false-call");
    // The new totals would give the round's end away.
    this.#setView(ending ? { ...view, totals: this.view.totals, out: this.view.out } : view);
    this.stage = "table";
    this.shout = call ? { seat: call.seat, word: call.word ?? this.rules.call_word } : null;
    this.caption = caption(this, events);
    redraw();
    announce(speech(this, events));
    cue(call ? "call" : "card");
    await animate(events, this.view, before, this.#backlog.length > 0 ? 0.35 : 1);

    if (this.#isClosed) return;
    if (this.isMyTurn && !wasMyTurn) cue("turn");
    if (view.phase === "playing") return;
    if (this.#backlog.length === 0) await pause(isCalm() ? CALL_MS / 2 : CALL_MS);
    this.#setView(view);
    this.isRevealed = false;
    this.#settle(ending ? "result" : "final");
  }

  /** @param {View} view */
  #setView(view) {
    if (view.hand !== this.view?.hand || (view.turn !== this.view.turn && this.isMyTurn)) {
      this.pick.clear();
    }
    if (view.turn !== this.view?.turn) this.notice = "";
    if (view.seat !== null && view.phase !== this.view?.phase) {
      markUnfinished(this.id, view.phase !== "over");
    }
    this.view = view;
  }

  /** @param {"result" | "final"} whenOver */
  #settle(whenOver) {
    const stages = { lobby: "lobby", playing: "table", "between-rounds": "result", over: whenOver };
    this.stage = /** @type {typeof this.stage} */ (stages[this.view.phase]);
    this.shout = null;
    redraw();
  }
}
