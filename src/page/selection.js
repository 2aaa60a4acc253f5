// Which pieces the player can pick up, and where they can put them. Every legal move comes from skak.

import { piecesOf } from "./fen.js";
import { reachOf } from "./reach.js";
import { hasTheMove, mayPremove } from "./standing.js";

/** @import { Loaded } from "./state.js" */

/**
 * Whether a move is on its way, or made and not yet shown.
 * @param {Loaded} state
 */
export function isMoving({ game, turn }) {
  return turn.sent !== undefined && game.version < turn.sent.until;
}

/** @param {Loaded} state */
export function movable(state) {
  if (isMoving(state) || !(hasTheMove(state) || mayPremove(state))) {
    return [];
  }
  const pieces = [...piecesOf(state.game.fen)];
  return pieces.filter(([, piece]) => piece.color === state.role).map(([square]) => square);
}

/**
 * A selection outlasts the opponent's move, unless that took the piece.
 * @param {Loaded} state
 */
export function selected(state) {
  return movable(state).find((square) => square === state.selected);
}

/**
 * The squares that a piece can be dragged to.
 * @param {Loaded} state
 * @param {string} from
 */
export function destinations(state, from) {
  if (!movable(state).includes(from)) {
    return [];
  }
  if (mayPremove(state)) {
    return reachOf(state.game.fen, from);
  }
  return movesFrom(state, from).flatMap((move) => (move.rook ? [move.to, move.rook.from] : [move.to]));
}

/**
 * The squares on which a tap puts the selected piece. While waiting, a tap on another own piece selects that.
 * @param {Loaded} state
 */
export function targets(state) {
  const from = selected(state);
  const squares = from ? destinations(state, from) : [];
  const own = movable(state);
  return mayPremove(state) ? squares.filter((square) => !own.includes(square)) : squares;
}

/**
 * They differ in their promotion. The king castles by going to its rook, or to where it lands unless it could
 * also simply step there.
 * @param {Loaded} state
 * @param {string} from
 * @param {string} to
 */
export function movesBetween(state, from, to) {
  const moves = movesFrom(state, from);
  const plain = moves.filter((move) => !move.rook && move.to === to);
  const byRook = moves.filter((move) => move.rook?.from === to);
  const byLanding = moves.filter((move) => move.rook && move.to === to);
  return [plain, byRook, byLanding].find((found) => found.length > 0) ?? [];
}

/**
 * @param {Loaded} state
 * @param {string} from
 */
function movesFrom(state, from) {
  return hasTheMove(state) ? state.game.legal_moves.filter((move) => move.from === from) : [];
}
