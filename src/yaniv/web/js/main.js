/** Starts the client, and shows the screen that the address names. */
import { loadLanguage, t } from "./i18n.js";
import { show } from "./page.js";
import { Home } from "./screens/home.js";
import { TableScreen } from "./screens/table.js";

function route() {
  const table = location.hash.match(/^#\/table\/(\w+)/)?.[1];
  show(table ? new TableScreen(table) : new Home());
}

await loadLanguage("en");
document.title = t("app.name");
addEventListener("hashchange", route);
route();
