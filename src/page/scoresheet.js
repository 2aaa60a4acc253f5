// Drawing the list of moves, with their notes.

import { byId, create } from "./dom.js";
import { historyOf } from "./history.js";
import { goTo, isInThePast, numberOf, shownPly } from "./stepping.js";
import { spelled, word } from "./words.js";

/** @import { Loaded } from "./state.js" */
/** @import { NotedMove } from "./types.js" */

/** A list that is scrolled to within this of its end follows the game. */
const END_PIXELS = 8;

const scroller = byId("scoresheet", HTMLElement);
const list = byId("moves", HTMLOListElement);

/** @type {{ move: NotedMove, button: HTMLButtonElement }[]} */
let listed = [];

/**
 * The list scrolls only to follow the game from its end, or to where the reader has stepped.
 * @param {Loaded} state
 * @param {boolean} hasStepped
 */
export function showScoresheet(state, hasStepped) {
  const { moves } = historyOf(state);
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const wasAtEnd = scrollTop + clientHeight >= scrollHeight - END_PIXELS;

  if (listed.some(({ move }, index) => move.fen !== moves[index]?.fen || move.note !== moves[index]?.note)) {
    listed = [];
    list.replaceChildren();
  }
  const added = moves.slice(listed.length);
  for (const move of added) {
    append(state, move);
  }
  byId("no-moves", HTMLElement).hidden = moves.length > 0;

  const button = listed[shownPly(state) - 1]?.button;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  button?.setAttribute("aria-current", "true");

  if (hasStepped) {
    reveal(button);
  } else if (added.length > 0) {
    scroller.scrollTop = wasAtEnd && !isInThePast(state) ? scroller.scrollHeight : scrollTop;
  }
}

/**
 * @param {Loaded} state
 * @param {NotedMove} move
 */
function append(state, move) {
  const san = spelled(move.san, state.game);
  const number = numberOf(state, move);
  const button = create("button", { className: move.color, tabIndex: -1, onclick: () => goTo(move.ply) }, san);
  button.setAttribute("aria-label", word("move_label", { number, side: word(move.color), move: san }));

  const previous = listed.at(-1);
  if (move.color === "black" && previous && !previous.move.note) {
    previous.button.after(button);
  } else {
    list.append(create("li", {}, create("span", { className: "number" }, `${number}.`), button));
  }
  if (move.note) {
    list.append(create("li", { className: "note", dir: "auto" }, move.note));
  }
  listed.push({ move, button });
}

/**
 * Scrolls no further than it must. `scrollIntoView` would also scroll the board out of a phone's view.
 * @param {HTMLElement | undefined} button
 */
function reveal(button) {
  if (button === listed.at(-1)?.button) {
    scroller.scrollTop = scroller.scrollHeight;
    return;
  }
  const top = button?.offsetTop ?? 0;
  const bottom = top + (button?.offsetHeight ?? 0);
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - scroller.clientHeight));
}
