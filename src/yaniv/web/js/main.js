/** Starts the client, and shows the screen that the address names. */
import { guardAgainstDoubleTaps } from "./double-taps.js";
import { loadLanguage } from "./i18n.js";
import { show } from "./page.js";
import { Home } from "./screens/home.js";
import { OnDemand } from "./screens/on-demand.js";
import { TableScreen } from "./screens/table.js";
import { saveSeat, saveSettings, settings } from "./storage.js";

function route() {
  const [, table, token] = location.hash.match(/^#\/table\/(\w+)(?:\/seat\/([\w-]+))?/) ?? [];
  if (token) {
    // A private link. Its token leaves the address, which is what people share.
    saveSeat(table, { token });
    history.replaceState(null, "", `#/table/${table}`);
  }
  show(table ? new TableScreen(table) : otherScreen());
}

function otherScreen() {
  const [, name, ...path] = location.hash.split("/");
  switch (name) {
    case "learn":
      saveSettings({ hasOpenedLesson: true });
      return new OnDemand(import("./screens/learn.js"), ({ LearnScreen }) => new LearnScreen());
    case "review":
      return new OnDemand(import("./screens/review.js"), (module) => new module.ReviewScreen(path));
    case "score":
      return new OnDemand(import("./screens/score.js"), ({ scoreScreen }) => scoreScreen(path));
    case "games":
      return new OnDemand(import("./screens/games.js"), ({ MyGames }) => new MyGames());
    default:
      return new Home();
  }
}

await loadLanguage(settings.language);
guardAgainstDoubleTaps();
addEventListener("hashchange", route);
route();
