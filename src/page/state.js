// The one state of a game's page. All that the page shows is derived from it, and only `change` alters it.

import { readLink } from "./link.js";
import { serviceTime } from "./time.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Seat } from "./seats.js" */
/** @import { Game, GameEvent, LegalMove, PlainMove, Rematch, Role } from "./types.js" */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {Game} [game] Undefined until it has loaded.
 * @property {"not_found" | "hidden"} [missing] Why the game can't be shown.
 * @property {GameEvent[]} events They may be a request behind the game.
 * @property {number} loads How often the game has been read afresh.
 * @property {Record<string, string>} [importedTags]
 * @property {Rematch | "deleted"} [rematch]
 * @property {Seat} [seat]
 * @property {Role} [role] Who the seat's token is in this game.
 * @property {boolean} isRemembered Whether the browser has stored the seat.
 * @property {boolean} isLinkRefused
 * @property {Turn} turn
 * @property {number} busyUntil The version that shows the player's last choice, or Infinity while that is sent.
 * @property {{ text: string, version: number }} [refusal] It shows until the game is past that version.
 * @property {Question} [question]
 * @property {string} [selected]
 * @property {boolean} isFlipped
 */

/** @typedef {State & { game: Game }} Loaded */

/** @typedef {(state: Loaded) => Dialog | undefined} Question Gives no dialog once its moment has passed. */

/**
 * What holds for one position and status of the game. It is dropped whole when either changes.
 * @typedef {object} Turn
 * @property {number} number Counts the turns that this page has shown.
 * @property {number} shownSince In the service's time.
 * @property {{ move: LegalMove | undefined, until: number }} [sent] The move on its way, as `busyUntil` has a choice.
 * @property {string[][]} lines The conditional lines that skak holds.
 * @property {{ premove: Premove | undefined }} [wish] A change of the premove that skak has yet to confirm.
 * @property {number} [pastPly] The ply that the reader has stepped back to.
 * @property {PlainMove[]} [timedMoves] The moves with their clocks, for stepping back.
 */

/** @typedef {{ text: string, squares: string[] }} Premove */

/** @type {Readonly<State>} */
let state = {
  id: readLink().id,
  events: [],
  loads: 0,
  isRemembered: false,
  isLinkRefused: false,
  turn: { number: 0, shownSince: 0, lines: [] },
  busyUntil: 0,
  isFlipped: false,
};

/** @type {(state: State, previous: State) => void} */
let listener = () => {};

/** @param {typeof listener} onChange */
export function listen(onChange) {
  listener = onChange;
}

/** The state, whether or not the game has loaded. */
export function peek() {
  return state;
}

/** @returns {Readonly<Loaded>} */
export function current() {
  if (!isLoaded(state)) {
    throw new Error("The game has yet to load");
  }
  return state;
}

/**
 * @param {State} state
 * @returns {state is Loaded}
 */
export function isLoaded(state) {
  return state.game !== undefined;
}

/** @param {Partial<State>} changes */
export function change(changes) {
  const previous = state;
  state = { ...previous, ...changes };
  if (changes.game) {
    state = { ...state, turn: turnOf(changes.game, previous) };
  }
  listener(state, previous);
}

/**
 * Does nothing if that turn is over, as it may be when a reply comes.
 * @param {Turn} turn
 * @param {Partial<Turn>} changes
 */
export function changeTurn(turn, changes) {
  if (turn.number === state.turn.number) {
    change({ turn: { ...state.turn, ...changes } });
  }
}

/**
 * @param {Game} game
 * @param {State} previous
 * @returns {Turn}
 */
function turnOf(game, { game: old, turn, role }) {
  if (old && game.fen === old.fen && game.status === old.status) {
    return turn;
  }
  // A player must not be left looking at an old position while their clock runs.
  const staysInThePast = old && game.ply > old.ply && role !== "white" && role !== "black";
  return {
    number: turn.number + 1,
    // Reloading the page must not make a long thought look like travel time.
    shownSince: old ? serviceTime() : Date.parse(game.last_move?.at ?? game.created_at),
    lines: [],
    pastPly: staysInThePast ? turn.pastPly : undefined,
  };
}
