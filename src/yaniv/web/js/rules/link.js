/** House rules as a link: `#/rules/1?call_limit=7&slapdown=set`. The 1 is the link's format. */
/** @import { Changes } from "./wording.js" */
import { call, reasonFor } from "../api.js";
import { t } from "../i18n.js";
import { html } from "../lit.js";
import { closeDialog, openDialog } from "../page.js";
import { changeSettings } from "../screens/settings.js";
import { differences } from "./wording.js";

/** @param {string} text JSON, or a bare word. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * @param {Changes} changes
 * @param {string} base
 */
export function linkTo(changes, base) {
  const entries = Object.entries(changes).map(([name, value]) => [
    name,
    typeof value === "string" && parsed(value) === value ? value : JSON.stringify(value),
  ]);
  return new URL(`#/rules/1?${new URLSearchParams(entries)}`, base).href;
}

/** @param {string} query Nothing is kept until the player has seen the rules and said yes. */
export async function offerSharedRules(query) {
  const options = [...new URLSearchParams(query)].map(([name, text]) => [name, parsed(text)]);
  try {
    const rules = await call("api/rules", Object.fromEntries(options));
    const accept = () => {
      changeSettings({ rules });
      closeDialog();
    };
    openDialog(
      "editor.shared",
      () => html`${differences(rules)}
        <div class="actions"><button class="button primary" @click=${accept}>${t("editor.use")}</button></div>`,
    );
  } catch (error) {
    const reason = reasonFor(error);
    openDialog("editor.shared", () => html`<p class="error">${reason}</p>`);
  }
}
