// Bringing what skak says into the state, in order.

import { historyOf } from "./history.js";
import { change, current } from "./state.js";

/** @import { Game, GameEvent, Update } from "./types.js" */

export const INCLUDE = "include=legal_moves,details,opening";

let freshness = new AbortController();

/** Has the game read afresh, and ends any wait for a change. */
export function markStale() {
  freshness.abort();
}

export function markFresh() {
  freshness = new AbortController();
}

/** It is aborted while the game needs reading afresh. */
export function staleSignal() {
  return freshness.signal;
}

/**
 * Whether the next change may give a token another colour.
 * @param {Game} game
 */
export function maySwapSeats({ status }) {
  return status === "waiting" || status === "choosing_color";
}

/**
 * Takes the reply to an action, if it is the next Update. The long poll brings any other.
 * @param {Update} update
 */
export function takeReply({ game, events }) {
  const state = current();
  if (game.version === historyOf(state).version + 1 && !maySwapSeats(state.game)) {
    takeChanges(game, events);
  }
}

/**
 * @param {Game} game
 * @param {GameEvent[]} events Those that lead to it, and perhaps some before and after.
 */
export function takeChanges(game, events) {
  const state = current();
  const known = historyOf(state).version;
  const news = events.filter(({ version }) => version > known && version <= game.version);
  change({ game: game.version > state.game.version ? game : state.game, events: [...state.events, ...news] });
}
