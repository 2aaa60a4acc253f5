// The page at `/play`: the reader's games, and the form that starts another.

import "./browser.js";
import { byId } from "./dom.js";
import { refreshList } from "./game-list.js";
import { setUpStart } from "./start.js";
import { CAN_START } from "./words.js";

const REFRESH_MS = 20_000;

if (CAN_START) {
  setUpStart(byId("start", HTMLFormElement));
}
document.addEventListener("visibilitychange", () => refreshList(!document.hidden));
addEventListener("storage", () => refreshList(false));
setInterval(() => refreshList(false), REFRESH_MS);

document.body.dataset.started = "";
refreshList(true);
