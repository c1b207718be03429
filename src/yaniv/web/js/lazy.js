/** Modules that the first game does not need. Each imports only what is already loaded. */

/** @type {Record<string, number>} */
const failures = {};

/**
 * A browser never fetches a failed module again, so each new try asks under a new address.
 * @param {string} path
 */
async function load(path) {
  const tries = failures[path] ?? 0;
  try {
    return await import(tries ? `${path}?${tries}` : path);
  } catch (error) {
    failures[path] = tries + 1;
    throw error;
  }
}

/** @returns {Promise<typeof import("./rules/editor.js")>} */
export const loadEditor = () => load("./rules/editor.js");

/** @returns {Promise<typeof import("./rules/link.js")>} */
export const loadRulesLink = () => load("./rules/link.js");

/** @returns {Promise<typeof import("./table/lobby.js")>} */
export const loadLobby = () => load("./table/lobby.js");

/** @type {Record<string, Promise<unknown>>} */
const styles = {};

/** @param {string} name Of a file in css/. One that fails is tried afresh the next time. */
export function loadStyle(name) {
  styles[name] ??= new Promise((resolve, reject) => {
    const link = document.createElement("link");
    const onerror = () => {
      link.remove();
      delete styles[name];
      reject(new TypeError(name));
    };
    Object.assign(link, { rel: "stylesheet", href: `css/${name}.css`, onload: resolve, onerror });
    document.head.append(link);
  });
  return styles[name];
}
