// Drawing the board.

import { create } from "./dom.js";
import { FILES, piecesOf, RANKS } from "./fen.js";
import { word } from "./words.js";

/** @import { Color, Move, Piece } from "./types.js" */

/** What a square can be marked as. A screen reader hears each but `movable`. */
const MARKS = /** @type {const} */ (["last", "check", "selected", "target", "premove", "touched", "movable"]);

/** @typedef {Partial<Record<(typeof MARKS)[number], string[]>>} Marks The squares that have each mark. */

const SLIDE_MS = 160;

export class Board {
  /** @type {Map<string, HTMLElement>} */
  #squares = new Map();

  /** @type {Color | undefined} */
  #orientation;

  /** The position that is shown. */
  fen = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    for (const [row, rank] of RANKS.entries()) {
      for (const [column, file] of FILES.entries()) {
        const square = create("div", { className: (row + column) % 2 ? "square dark" : "square", tabIndex: -1 });
        square.setAttribute("role", "gridcell");
        Object.assign(square.dataset, { square: file + rank, file, rank });
        square.append(create("span", { className: "piece" }));
        this.#squares.set(file + rank, square);
      }
    }
  }

  /**
   * @param {string} fen
   * @param {Color} orientation The side at the bottom.
   * @param {Marks} marks
   */
  show(fen, orientation, marks) {
    if (orientation !== this.#orientation) {
      this.#layOut(orientation);
    }
    this.fen = fen;
    const pieces = piecesOf(fen);
    for (const [name, square] of this.#squares) {
      const piece = pieces.get(name);
      const words = [name, word(piece ? `${piece.color}_${piece.kind}` : "square_empty")];
      for (const mark of MARKS) {
        const isMarked = marks[mark]?.includes(name) ?? false;
        square.classList.toggle(mark, isMarked);
        if (isMarked && mark !== "movable") {
          words.push(word(`square_${mark}`));
        }
      }
      square.setAttribute("aria-label", words.join(", "));
      square.classList.toggle("occupied", piece !== undefined);
      drawPiece(this.pieceOn(name), piece);
    }
  }

  /**
   * Has the pieces of a move that is already shown glide to their squares.
   * @param {Move} move
   */
  slide(move) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return;
    }
    for (const { from, to } of move.rook ? [move, move.rook] : [move]) {
      const start = this.square(from).getBoundingClientRect();
      const end = this.square(to).getBoundingClientRect();
      const translate = [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"];
      this.pieceOn(to).animate({ translate, zIndex: [2, 2] }, { duration: SLIDE_MS, easing: "ease-out" });
    }
  }

  /** @param {string} name */
  square(name) {
    const square = this.#squares.get(name);
    if (!square) {
      throw new Error(`${name} is no square`);
    }
    return square;
  }

  /** @param {string} name */
  pieceOn(name) {
    return /** @type {HTMLElement} */ (this.square(name).firstElementChild);
  }

  /** The squares' names as they lie on the screen, row by row from the top. */
  get rows() {
    const isFlipped = this.#orientation === "black";
    const files = isFlipped ? FILES.toReversed() : FILES;
    const ranks = isFlipped ? RANKS.toReversed() : RANKS;
    return ranks.map((rank) => files.map((file) => file + rank));
  }

  /**
   * Makes this square the board's one stop for the Tab key.
   * @param {string} name
   */
  setTabStop(name) {
    for (const [other, square] of this.#squares) {
      square.tabIndex = other === name ? 0 : -1;
    }
  }

  /** @param {Color} orientation */
  #layOut(orientation) {
    this.#orientation = orientation;
    const rows = this.rows.map((names) => {
      const row = create("div", { className: "rank" }, ...names.map((name) => this.square(name)));
      row.setAttribute("role", "row");
      return row;
    });
    this.element.replaceChildren(...rows);
    this.setTabStop(orientation === "white" ? "e2" : "e7");
  }
}

/**
 * @param {HTMLElement} element
 * @param {Piece | undefined} piece
 */
function drawPiece(element, piece) {
  element.dataset.piece = piece ? `${piece.color}-${piece.kind}` : "";
}

/** @param {Piece} piece */
export function pieceIcon(piece) {
  const icon = create("span", { className: "piece" });
  drawPiece(icon, piece);
  return icon;
}
