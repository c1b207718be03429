/** How to play, in five steps. */
import { cardRow } from "../cards.js";
import { t } from "../i18n.js";
import { html, nothing } from "../lit.js";
import { openDialog } from "../page.js";
import { differences } from "../rules/wording.js";

const STEPS = {
  aim: ["X AS 7D KC"],
  discard: ["8C 8H", "4D X 6D"],
  draw: ["9S TS JS"],
  call: ["AH AC 3S"],
  asaf: ["2C 2H"],
};

/** @param {Record<string, unknown>} houseRules */
export function openHelp(houseRules) {
  openDialog(
    "help.title",
    () => html`
      ${Object.keys(houseRules).length > 0 ? html`<h3>${t("help.differences")}</h3>${differences(houseRules)}` : nothing}
      <ol class="steps">
        ${Object.entries(STEPS).map(
          ([step, examples]) => html`<li>
            <div>
              <h3>${t(`help.${step}.title`)}</h3>
              <p>${t(`help.${step}`)}</p>
            </div>
            <div class="examples">${examples.map((cards) => cardRow(cards))}</div>
          </li>`,
        )}
      </ol>
      <h3>${t("help.keys.title")}</h3>
      <p>${t("help.keys")}</p>
    `,
  );
}
