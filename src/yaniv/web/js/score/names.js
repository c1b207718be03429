/** How the players on a sheet are named and drawn. */
/** @import { Sheet } from "./types.js" */
import { t, tamed } from "../i18n.js";
import { html } from "../lit.js";
import { tidied } from "../rules/check.js";
import { LONGEST_NAME } from "./ledger.js";

const COLOURS = ["momo", "chai", "mango", "gecko", "yak", "llama", "traveller", "ibex"];

/** @param {number} seat */
export const colourOf = (seat) => COLOURS[seat];

/** @param {number} seat */
export const unnamed = (seat) => tamed(t("seat.unnamed", { number: seat + 1 }));

/**
 * @param {string} typed
 * @param {number} seat
 */
export function cleanName(typed, seat) {
  const name = tidied(tamed(typed).replace(/[\p{Cc}\p{Cs}]/gu, " "));
  return [...name].slice(0, LONGEST_NAME).join("").trim() || unnamed(seat);
}

/** @param {Pick<Sheet, "players">} sheet A second Dana is "Dana 2". */
export function namesOf({ players }) {
  return players.map((name, seat) => {
    const namesakes = players.slice(0, seat).filter((other) => other === name).length;
    return (tamed(name) || unnamed(seat)) + (namesakes ? ` ${namesakes + 1}` : "");
  });
}

/** @param {string} name Its first letter, or the number that tells it from others. */
export function initialOf(name) {
  return name.match(/ (\d)$/)?.[1] ?? name.match(/\P{M}\p{M}*/u)?.[0] ?? "";
}

/** @param {string} name Cut short to fit, but never of the number that tells it from others. */
export function shortName(name) {
  const [, words, number] = name.match(/^(.*?)( \d)?$/s) ?? [];
  return html`<bdi class="short-name" ?data-numbered=${number}><span class="name">${words}</span>${number}</bdi>`;
}

/**
 * @param {string} name
 * @param {number} seat
 */
export function counter(name, seat) {
  return html`<span class="counter" data-colour=${colourOf(seat)} aria-hidden="true">${initialOf(name)}</span>`;
}
