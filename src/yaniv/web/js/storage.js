/** What this browser remembers. Each entry is `{ version, ... }` under a key of its own. */

const VERSION = 1;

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
 * @param {string} table
 * @returns {string | null}
 */
export function tokenFor(table) {
  return read(`seat.${table}`)?.token ?? null;
}

/**
 * @param {string} table
 * @param {string} token
 */
export function saveToken(table, token) {
  write(`seat.${table}`, { token });
}

/** @returns {string | null} The table that was last played at, unless its game is over. */
export function unfinishedTable() {
  return read("unfinished")?.table ?? null;
}

/**
 * @param {string} table
 * @param {boolean} isUnfinished
 */
export function markUnfinished(table, isUnfinished) {
  if (isUnfinished) write("unfinished", { table });
  else if (unfinishedTable() === table) write("unfinished", { table: null });
}
