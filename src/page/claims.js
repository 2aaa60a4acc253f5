// When the player can claim a draw. skak judges each claim all the same.

import { halfmoveClockOf, positionOf } from "./fen.js";
import { historyOf } from "./history.js";
import { colorOf } from "./standing.js";

/** @import { Loaded } from "./state.js" */
/** @import { LegalMove } from "./types.js" */

/** @typedef {"threefold_repetition" | "fifty_moves"} Claim */

/**
 * In the present position.
 * @param {Loaded} state
 */
export function claimNow(state) {
  const { claimable, turn, touched, rules, status } = state.game;
  const isInPlay = status === "active" || status === "sealing";
  const mayClaim = colorOf(state) === turn ? touched.length === 0 : !rules.strict;
  return isInPlay && mayClaim ? /** @type {Claim | undefined} */ (claimable[0]) : undefined;
}

/**
 * One that this move brings about. It must be made with the move, since a premove may answer that at once.
 * @param {Loaded} state
 * @param {LegalMove} move
 * @returns {Claim | undefined}
 */
export function claimWith(state, move) {
  const { game } = state;
  if (game.status !== "active" || game.touched.length > 0 || move.san.endsWith("#") || claimNow(state)) {
    return undefined;
  }
  const fens = [game.initial_fen, ...historyOf(state).moves.map(({ fen }) => fen)];
  if (fens.filter((fen) => positionOf(fen) === positionOf(move.fen)).length >= 2) {
    return "threefold_repetition";
  }
  return halfmoveClockOf(move.fen) >= 100 ? "fifty_moves" : undefined;
}
