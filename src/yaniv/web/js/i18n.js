/** All text comes from locales/, by key. */

/** @typedef {Record<string, string | number>} Params */

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Bidi_Control}]/u;

/** @type {Record<string, string | Record<string, string>>} */
let phrases = {};
let language = "en";

/** @param {string} code */
export async function loadLanguage(code) {
  phrases = await (await fetch(`locales/${code}.json`)).json();
  language = code;
  document.documentElement.lang = code;
  document.documentElement.dir = t("app.direction");
}

/** @param {string} key */
export function hasPhrase(key) {
  return key in phrases;
}

/**
 * The phrase for a key. A `count` parameter chooses among plural forms.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params = {}) {
  let phrase = phrases[key];
  if (phrase === undefined) {
    console.error(`No phrase for ${key}`);
    return key;
  }
  if (typeof phrase !== "string") {
    phrase = phrase[new Intl.PluralRules(language).select(Number(params.count))] ?? phrase.other;
  }
  return phrase.replace(/\{(\w+)\}/g, (_, name) => isolated(String(params[name])));
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language, { type: "conjunction" }).format(items.map(isolated));
}

/**
 * Keeps a name or a number from reordering the sentence around it.
 * @param {string} text
 */
function isolated(text) {
  const needsIt = document.documentElement.dir === "rtl" || RIGHT_TO_LEFT.test(text);
  return needsIt ? `\u2068${text}\u2069` : text;
}
