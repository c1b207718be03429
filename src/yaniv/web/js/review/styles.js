/** Importing this waits for the stylesheet, so that no screen is drawn without it. */
import { loadStyle } from "../lazy.js";

await loadStyle("review");
