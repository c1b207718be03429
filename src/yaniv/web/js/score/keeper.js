/** One game being scored: what each tap does. Every tap is stored before it is drawn. */
/** @import { Draft, Game, RoundEntry, Sheet } from "./types.js" */
/** @import { Kept } from "./shelf.js" */
import { t } from "../i18n.js";
import { announce, redraw, toast } from "../page.js";
import { cue } from "../sound.js";
import { appended, spliced, travelled, withSheet } from "./changes.js";
import * as drafts from "./draft.js";
import { isOverLimit, isRound, MOST_ROUNDS, tally } from "./ledger.js";
import { namesOf } from "./names.js";
import { seatsWith, stillIn } from "./scoring.js";
import { spokenNews } from "./wording.js";

export class Keeper {
  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;
  }

  /** Screens and dialogs ask for it only while `kept.game` is there. */
  get game() {
    return /** @type {Game} */ (this.kept.game);
  }

  get sheet() {
    return this.game.sheet;
  }

  get tally() {
    return tally(this.sheet);
  }

  get names() {
    return namesOf(this.sheet);
  }

  /** Whether another round can follow. */
  get isOpen() {
    const { problem, winners, rounds } = this.tally;
    return !problem && winners.length === 0 && rounds.length < MOST_ROUNDS;
  }

  /** The round on the keypad: a saved one being changed, or else the next. */
  get draft() {
    const { edit, draft } = this.game;
    const shown = edit ?? (this.isOpen ? (draft ?? drafts.blankDraft()) : null);
    return shown && drafts.fitted(shown, this.seats);
  }

  /** Who plays in that round. */
  get seats() {
    const { steps, problem } = this.tally;
    const at = this.game.edit?.at ?? null;
    if (at === null || (at === problem?.entry && problem.code !== "after_end")) {
      return stillIn(this.tally);
    }
    if (at < steps.length) return stillIn(steps[at].before);
    const written = seatsWith(/** @type {RoundEntry} */ (this.sheet.entries[at]).values);
    return written.length ? written : [...this.sheet.players.keys()];
  }

  get isTyping() {
    return this.draft?.isPicking === false;
  }

  /** The caller's hand, once it is typed and too high for a call. */
  get falseCall() {
    const { draft, seats, sheet } = this;
    if (!draft || draft.caller === null || draft.isPicking) return null;
    const isOver = isOverLimit(drafts.entryOf(draft, seats, sheet.players), sheet.rules);
    return isOver ? Number(draft.typed[draft.caller]) : null;
  }

  /** @param {number} at The number of the round there, or of the next one. */
  roundAt(at) {
    return this.sheet.entries.slice(0, at).filter(isRound).length + 1;
  }

  /**
   * A tap was meant for what was on the screen, so it is dropped if another tab has changed that.
   * @param {(game: Game) => Game} change
   */
  #apply(change) {
    const [id, isStale] = [this.kept.id, this.kept.refresh()];
    if (isStale) toast(t("score.other_tab"));
    else this.kept.save(change(this.game));
    if (this.kept.id !== id) history.replaceState(null, "", `#/score/${this.kept.id}`);
    redraw();
    return !isStale;
  }

  /** @param {(game: Game) => Game} change One that reaches the sheet. */
  #applyAndTell(change) {
    const isApplied = this.#apply(change);
    if (isApplied) announce(spokenNews(this));
    return isApplied;
  }

  /** @param {(sheet: Sheet) => Sheet} change */
  changeSheet(change) {
    this.#applyAndTell((game) => withSheet(game, change(game.sheet)));
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    this.#applyAndTell((game) => travelled(game, way));
  }

  /** @param {(draft: Draft, seats: number[]) => Draft} change */
  changeDraft(change) {
    if (!this.draft) return;
    const draft = change(this.draft, this.seats);
    const isWhole = draft.seat === null && !draft.isPicking;
    if (isWhole && !this.#needsRuling(draft)) return this.saveRound(draft);
    const key = draft.at === null ? "draft" : "edit";
    if (this.#apply((game) => ({ ...game, [key]: draft }))) cue(isWhole ? "wrong" : "card");
  }

  /** @param {Draft} draft A call that the table has let stand is not asked about again. */
  #needsRuling(draft) {
    const { players, rules, entries } = this.sheet;
    const entry = drafts.entryOf(draft, this.seats, players);
    if (!isOverLimit(entry, rules)) return false;
    const [saved, caller] = [entries[draft.at ?? -1], Number(draft.caller)];
    const isSameCall = saved?.kind === "hands" && saved.caller === caller && !saved.foul;
    return !(isSameCall && saved.values[caller] === entry.values[caller]);
  }

  /** @param {Draft} draft */
  saveRound(draft) {
    const entry = drafts.entryOf(draft, this.seats, this.sheet.players);
    const { at } = draft;
    const isSaved = this.#applyAndTell((game) =>
      at === null
        ? withSheet({ ...game, draft: null }, appended(game.sheet, entry))
        : withSheet(game, spliced(game.sheet, at, 1, [entry])),
    );
    if (!isSaved || at !== null) return;
    const { winners, rounds } = this.tally;
    const isPunished = ["asaf", "foul"].includes(String(rounds.at(-1)?.ending));
    cue(winners.length ? "won" : isPunished ? "caught" : "call");
  }

  /** @param {number} seat The caller, if one is wanted, and otherwise whose hand to type. */
  tapPlayer(seat) {
    this.changeDraft((draft, seats) =>
      draft.isPicking ? drafts.pickCaller(draft, seat, seats) : drafts.moveTo(draft, seat),
    );
  }

  /** @param {string} digit */
  typeDigit(digit) {
    this.changeDraft((draft, seats) => drafts.typeDigit(draft, digit, seats, this.sheet.rules));
  }

  /**
   * @param {number} at
   * @param {number} seat
   */
  openRound(at, seat) {
    if (this.game.edit?.at === at) return this.changeDraft((draft) => drafts.moveTo(draft, seat));
    const entry = /** @type {RoundEntry} */ (this.sheet.entries[at]);
    this.#apply((game) => ({ ...game, edit: drafts.draftOf(entry, at, seat) }));
  }

  cancel() {
    this.#apply((game) => (game.edit ? { ...game, edit: null } : { ...game, draft: null }));
  }

  /** @param {number} seat A false caller. The round goes on without them, so it is typed afresh. */
  eliminate(seat) {
    this.#applyAndTell((game) =>
      withSheet({ ...game, draft: null }, appended(game.sheet, { kind: "leave", seat })),
    );
  }
}
