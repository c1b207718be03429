/** What this browser remembers. Each entry is `{ version, ... }` under a key of its own. */

const VERSION = 1;
const GAMES_KEPT = 8;

/** Stands in where the browser refuses to store, as in some private windows. */
const memory = new Map();

/**
 * @param {string} key
 * @returns {any}
 */
function read(key) {
  if (memory.has(key)) return memory.get(key);
  try {
    const entry = JSON.parse(localStorage.getItem(`yaniv.${key}`) ?? "null");
    return entry?.version === VERSION ? entry : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  const entry = { ...value, version: VERSION };
  try {
    localStorage.setItem(`yaniv.${key}`, JSON.stringify(entry));
    memory.delete(key);
  } catch {
    memory.set(key, entry);
  }
}

const DEFAULT_SETTINGS = {
  theme: "auto",
  fourColours: false,
  showKnown: true,
  sound: true,
  vibration: true,
  bots: 2,
  level: "careful",
  language: "",
  name: "",
  /** @type {Record<string, unknown>} What differs from the classic game. */
  rules: {},
  slap: "fair",
  clock: 0,
};

/** @typedef {typeof DEFAULT_SETTINGS} Settings */

/** @type {Settings} */
export const settings = { ...DEFAULT_SETTINGS, ...read("settings") };

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  Object.assign(settings, changes);
  // Over what is stored now, which another tab may have changed.
  write("settings", { ...read("settings"), ...changes });
}

/**
 * @typedef {object} Seat
 * @property {string} [token]
 * @property {string} [key] Of a request for a seat that has not been answered.
 * @property {boolean} [hasLeft] So the link does not seat this browser again unasked.
 */

/**
 * @param {string} table
 * @returns {Seat}
 */
export function seatAt(table) {
  return read(`seat.${table}`) ?? {};
}

/**
 * @param {string} table
 * @param {Seat} seat
 */
export function saveSeat(table, seat) {
  write(`seat.${table}`, seat);
}

/** @typedef {{ table: string, round: number, others: import("./types.js").Player[] }} Unfinished */

/** @returns {Unfinished[]} The games that can be continued, the last one played first. */
export function unfinishedGames() {
  return read("unfinished")?.games ?? [];
}

/**
 * @param {string} table
 * @param {Omit<Unfinished, "table"> | null} game Null takes it off the list.
 */
export function markUnfinished(table, game) {
  const rest = unfinishedGames().filter((other) => other.table !== table);
  write("unfinished", {
    games: (game ? [{ table, ...game }, ...rest] : rest).slice(0, GAMES_KEPT),
  });
}
