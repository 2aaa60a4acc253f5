// Looking back at earlier positions.

import { asNothing } from "./api.js";
import { moveNumberOf } from "./fen.js";
import { read } from "./following.js";
import { historyOf } from "./history.js";
import { changeTurn, current } from "./state.js";
import { spelled } from "./words.js";

/** @import { Loaded, State } from "./state.js" */
/** @import { Move, PlainMove } from "./types.js" */

/**
 * The ply whose position is shown.
 * @param {Loaded} state
 */
export function shownPly(state) {
  return state.turn.pastPly ?? historyOf(state).moves.length;
}

/** @param {Loaded} state */
export function isInThePast({ turn }) {
  return turn.pastPly !== undefined;
}

/** @param {number} ply */
export function goTo(ply) {
  const state = current();
  const target = Math.max(ply, 0);
  changeTurn(state.turn, { pastPly: target < historyOf(state).moves.length ? target : undefined });
}

/** @param {number} plies */
export function step(plies) {
  goTo(shownPly(current()) + plies);
}

/**
 * Fetches what the clocks read, which only the list of moves says.
 * @param {Loaded} state
 * @param {State} previous
 */
export async function followSteps({ game, turn }, previous) {
  const hasStepped = turn.pastPly !== previous.turn.pastPly || turn.number !== previous.turn.number;
  if (game.clock && turn.pastPly !== undefined && hasStepped && !turn.timedMoves) {
    changeTurn(turn, { timedMoves: [] });
    /** @type {{ moves: PlainMove[] } | undefined} */
    const reply = await read("/moves").catch(asNothing);
    changeTurn(turn, { timedMoves: reply?.moves });
  }
}

/**
 * @param {Loaded} state
 * @param {Move} move
 */
export function numberOf(state, move) {
  return moveNumberOf(historyOf(state).moves[move.ply - 2]?.fen ?? state.game.initial_fen);
}

/**
 * As `12. Nf3` or `12… Nf6`.
 * @param {Loaded} state
 * @param {Move} move
 */
export function numbered(state, move) {
  return `${numberOf(state, move)}${move.color === "white" ? "." : "…"} ${spelled(move.san, state.game)}`;
}
