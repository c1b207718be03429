/** The HTTP routes that the client needs before it has a socket. */
import { hasPhrase, t } from "./i18n.js";
import { saveToken } from "./storage.js";

const PATIENCE_MS = 15_000;

/** @param {import("./types.js").ServerError} error */
export function errorText({ code, message, params }) {
  return hasPhrase(`error.${code}`) ? t(`error.${code}`, params) : message;
}

/**
 * Throws an Error whose message can be shown to the player.
 * @param {string} path
 * @param {object} body
 * @param {string | null} [token]
 */
export async function post(path, body, token) {
  let answer;
  try {
    const response = await fetch(`api/tables${path}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = await response.json();
  } catch {
    throw new Error(t("app.offline"));
  }
  if (answer.error) throw new Error(errorText(answer.error));
  return answer;
}

/**
 * Deals a game against bots, and goes to its table.
 * @param {string[]} bots
 * @param {object} [rules]
 */
export async function playBots(bots, rules = {}) {
  const { table, token } = await post("", { bots, rules });
  saveToken(table, token);
  await post(`/${table}/start`, {}, token);
  location.hash = `#/table/${table}`;
}
