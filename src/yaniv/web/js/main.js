/** Starts the client, and shows the screen that the address names. */
import { guardAgainstDoubleTaps } from "./double-taps.js";
import { loadLanguage } from "./i18n.js";
import { show } from "./page.js";
import { Home } from "./screens/home.js";
import { TableScreen } from "./screens/table.js";
import { saveSeat, settings } from "./storage.js";

function route() {
  const [, table, token] = location.hash.match(/^#\/table\/(\w+)(?:\/seat\/([\w-]+))?/) ?? [];
  if (token) {
    // A private link. Its token leaves the address, which is what people share.
    saveSeat(table, { token });
    history.replaceState(null, "", `#/table/${table}`);
  }
  show(table ? new TableScreen(table) : new Home());
}

await loadLanguage(settings.language);
guardAgainstDoubleTaps();
addEventListener("hashchange", route);
route();
