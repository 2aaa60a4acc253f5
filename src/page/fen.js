// Reading the fields of a FEN.

/** @import { Color, Kind, Piece } from "./types.js" */

export const FILES = [..."abcdefgh"];
export const RANKS = [..."87654321"];

/** @type {Record<string, Kind>} */
const KINDS = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/**
 * @param {string} fen
 * @returns {Map<string, Piece>} The pieces, by square.
 */
export function piecesOf(fen) {
  const [placement = ""] = fen.split(" ");
  const symbols = placement.replaceAll("/", "").replace(/\d/g, (count) => ".".repeat(Number(count)));

  const pieces = new Map();
  for (const [index, symbol] of [...symbols].entries()) {
    const kind = KINDS[symbol.toLowerCase()];
    if (kind) {
      const square = `${FILES[index % 8]}${RANKS[Math.floor(index / 8)]}`;
      pieces.set(square, { kind, color: symbol === symbol.toLowerCase() ? "black" : "white" });
    }
  }
  return pieces;
}

/**
 * @param {string} fen
 * @returns {Color}
 */
export function turnOf(fen) {
  return fen.split(" ")[1] === "w" ? "white" : "black";
}

/**
 * @param {string} fen
 * @param {Color} color
 */
export function hasCastlingRight(fen, color) {
  return (color === "white" ? /[A-Z]/ : /[a-z]/).test(fen.split(" ")[2] ?? "");
}

/**
 * All but the two counters: what makes two positions the same.
 * @param {string} fen
 */
export function positionOf(fen) {
  return fen.split(" ").slice(0, 4).join(" ");
}

/** @param {string} fen */
export function halfmoveClockOf(fen) {
  return Number(fen.split(" ")[4]);
}

/** @param {string} fen */
export function moveNumberOf(fen) {
  return Number(fen.split(" ")[5]);
}

/**
 * @param {Color} color
 * @returns {Color}
 */
export function opposite(color) {
  return color === "white" ? "black" : "white";
}
