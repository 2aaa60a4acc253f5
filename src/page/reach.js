// Where a piece could go after some move of the opponent's. skak judges a premove only when its turn comes.

import { FILES, hasCastlingRight, piecesOf, RANKS } from "./fen.js";

/** @import { Color } from "./types.js" */

const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));

/**
 * @param {string} fen
 * @param {string} from
 */
export function reachOf(fen, from) {
  const pieces = piecesOf(fen);
  const piece = pieces.get(from);
  if (!piece) {
    return [];
  }
  const { kind, color } = piece;
  const mayCastle = hasCastlingRight(fen, color);

  return SQUARES.filter((to) => {
    const across = Math.abs(to.charCodeAt(0) - from.charCodeAt(0));
    const forward = rankFor(color, to) - rankFor(color, from);
    const along = Math.abs(forward);
    const there = pieces.get(to);
    const isOwnRook = there?.kind === "rook" && there.color === color;
    const castles = mayCastle && along === 0 && (isOwnRook || /^[cg]/.test(to));
    const moves = {
      pawn: (forward === 1 && across <= 1) || (forward === 2 && across === 0 && rankFor(color, from) === 2),
      knight: across * along === 2,
      bishop: across === along,
      rook: across === 0 || along === 0,
      queen: across === along || across === 0 || along === 0,
      king: Math.max(across, along) === 1 || castles,
    };
    return to !== from && moves[kind];
  });
}

/**
 * @param {string} fen
 * @param {string} from
 * @param {string} to
 */
export function isPromotion(fen, from, to) {
  const piece = piecesOf(fen).get(from);
  return piece?.kind === "pawn" && rankFor(piece.color, to) === 8;
}

/**
 * Counted from that side's end of the board.
 * @param {Color} color
 * @param {string} square
 */
function rankFor(color, square) {
  const rank = Number(square[1]);
  return color === "white" ? rank : 9 - rank;
}
