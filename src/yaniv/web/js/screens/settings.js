/** The settings of this browser. */
/** @import { Settings } from "../storage.js" */
import { t } from "../i18n.js";
import { html } from "../lit.js";
import { openDialog, redraw } from "../page.js";
import { saveSettings, settings } from "../storage.js";

const THEMES = ["auto", "light", "dark"];
const SWITCHES = /** @type {const} */ (["fourColours", "showKnown", "sound", "vibration"]);

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  saveSettings(changes);
  redraw();
}

/**
 * A setting with a few values, side by side.
 * @param {"theme" | "level"} setting
 * @param {string} label
 * @param {string[]} values
 * @param {(value: string) => string} wording
 */
export function choice(setting, label, values, wording) {
  return html`<div class="segments" role="radiogroup" aria-label=${label}>
    ${values.map(
      (value) => html`<label>
        <input type="radio" name=${setting} .checked=${settings[setting] === value}
          @change=${() => changeSettings({ [setting]: value })}>
        <span>${wording(value)}</span>
      </label>`,
    )}
  </div>`;
}

export function openSettings() {
  openDialog(
    "settings.title",
    () => html`
      ${choice("theme", t("settings.theme"), THEMES, (theme) => t(`settings.theme.${theme}`))}
      ${SWITCHES.map(
        (name) => html`<label class="switch">
          ${t(`settings.${name}`)}
          <input type="checkbox" role="switch" .checked=${settings[name]}
            @change=${() => changeSettings({ [name]: !settings[name] })}>
        </label>`,
      )}
    `,
  );
}
