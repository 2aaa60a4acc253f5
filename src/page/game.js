// The page of one game: what the reader does changes the state, and each change of the state is shown.

import "./browser.js";
import { joinByName } from "./actions.js";
import { listenTo } from "./board-input.js";
import { byId } from "./dom.js";
import { follow } from "./following.js";
import { readLink } from "./link.js";
import { askToForget, showOwnLink } from "./own-link.js";
import { takeSeat } from "./own-seat.js";
import { choose, drop, pickUp } from "./pointing.js";
import { followPremoves } from "./premoves.js";
import { followRematch } from "./rematch.js";
import { selected } from "./selection.js";
import { board, show, showClocks, showStatus } from "./show.js";
import { isOverdue } from "./standing.js";
import { change, current, isLoaded, listen, peek } from "./state.js";
import { followSteps, goTo, step } from "./stepping.js";
import { sendTypedMove } from "./typing.js";

/** @import { Loaded, State } from "./state.js" */

const TICK_MS = 100;

/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  first: () => goTo(0),
  previous: () => step(-1),
  next: () => step(1),
  last: () => goTo(Number.POSITIVE_INFINITY),
  "back-to-game": () => goTo(Number.POSITIVE_INFINITY),
  flip: () => change({ isFlipped: !current().isFlipped }),
  "show-own-link": showOwnLink,
  forget: askToForget,
};

const FORMS = { typing: sendTypedMove, joining: joinByName };

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * What a change leads to, once it has been shown.
 * @param {Loaded} state
 * @param {State} previous
 */
function followUp(state, previous) {
  dropWhatHasLapsed();
  followPremoves(state, previous);
  followRematch(state);
  followSteps(state, previous);
}

/** They no longer show, and must not come back with a later change. */
function dropWhatHasLapsed() {
  const state = current();
  if (state.question && !state.question(state)) {
    change({ question: undefined });
  }
  if (state.selected && !selected(state)) {
    change({ selected: undefined });
  }
}

function tick() {
  const state = peek();
  if (isLoaded(state) && !state.missing) {
    showClocks(state);
    if (isOverdue(state)) {
      showStatus(state);
    }
  }
}

/** @param {KeyboardEvent} event */
function stepByKey(event) {
  const plies = STEP_KEYS[event.key];
  const isTaken = event.target instanceof Element && event.target.closest("input, dialog, .board");
  if (plies && isLoaded(peek()) && !isTaken && !event.altKey && !event.metaKey) {
    step(plies);
  }
}

listen((state, previous) => {
  show(state, previous);
  if (isLoaded(state)) {
    queueMicrotask(() => followUp(state, previous));
  }
});
listenTo(board, { onChoose: choose, onLift: pickUp, onDrop: drop, onCancel: () => pickUp(undefined) });
for (const [id, run] of Object.entries(BUTTONS)) {
  byId(id, HTMLButtonElement).addEventListener("click", run);
}
for (const [id, run] of Object.entries(FORMS)) {
  byId(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
}
document.addEventListener("keydown", stepByKey);
// Another token in the same game's link loads no new document by itself.
addEventListener("hashchange", () => location.reload());

document.body.dataset.started = "";
takeSeat(readLink());
setInterval(tick, TICK_MS);
follow();
