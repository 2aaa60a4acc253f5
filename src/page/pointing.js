// Turning the squares that a player points at into a move or a premove.

import { pieceIcon } from "./board.js";
import { playOrAsk } from "./moving.js";
import { cancelPremove, setPremove } from "./premoves.js";
import { isPromotion } from "./reach.js";
import { destinations, movable, movesBetween, selected, targets } from "./selection.js";
import { colorOf, mayPremove } from "./standing.js";
import { change, current } from "./state.js";
import { isInThePast } from "./stepping.js";
import { word } from "./words.js";

/** @import { Question } from "./state.js" */

const PROMOTIONS = /** @type {const} */ ({ q: "queen", r: "rook", b: "bishop", n: "knight" });

/**
 * A click or a tap.
 * @param {string} square
 */
export function choose(square) {
  const state = current();
  const from = selected(state);
  if (isInThePast(state)) {
    return;
  }
  if (targets(state).includes(square)) {
    drop(square);
  } else {
    pickUp(square !== from && movable(state).includes(square) ? square : undefined);
  }
}

/**
 * Any new selection, or none, takes back a premove.
 * @param {string | undefined} square
 */
export function pickUp(square) {
  change({ selected: square });
  cancelPremove();
}

/**
 * Puts the selected piece down.
 * @param {string | undefined} to
 */
export function drop(to) {
  const state = current();
  const from = selected(state);
  if (from === to) {
    return;
  }
  change({ selected: undefined });
  if (!from || !to || !destinations(state, from).includes(to)) {
    return;
  }
  if (isPromotion(state.game.fen, from, to)) {
    change({ question: promotionQuestion(from, to) });
  } else {
    move(from, to, "");
  }
}

/**
 * It stays open through the opponent's move, if the pawn can then go there.
 * @param {string} from
 * @param {string} to
 * @returns {Question}
 */
function promotionQuestion(from, to) {
  return (state) => {
    const color = colorOf(state);
    if (!color || !isPromotion(state.game.fen, from, to) || !destinations(state, from).includes(to)) {
      return undefined;
    }
    const options = Object.entries(PROMOTIONS).map(([letter, kind]) => ({
      label: word(kind),
      icon: pieceIcon({ color, kind }),
      run: () => move(from, to, letter),
    }));
    return { heading: word("promote_to"), options };
  };
}

/**
 * @param {string} from
 * @param {string} to
 * @param {string} promotion Its letter in UCI, if any.
 */
function move(from, to, promotion) {
  const state = current();
  if (mayPremove(state)) {
    setPremove({ text: from + to + promotion, squares: [from, to] });
    return;
  }
  const legal = movesBetween(state, from, to).find(({ uci }) => uci.slice(4) === promotion);
  if (legal) {
    playOrAsk(legal.uci, legal);
  }
}
