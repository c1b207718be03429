/** The scorekeeper's screens. */
import { t } from "../i18n.js";
import { html } from "../lit.js";

/** @param {string[]} _path */
export function scoreScreen(_path) {
  return { template: () => html`<h1>${t("home.score")}</h1>` };
}
