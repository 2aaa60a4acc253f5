// Moves that are typed.

import { NoAnswer, Refusal } from "./api.js";
import { claimWith } from "./claims.js";
import { byId } from "./dom.js";
import { read } from "./following.js";
import { play, playOrAsk } from "./moving.js";
import { setPremove } from "./premoves.js";
import { destinations, isMoving } from "./selection.js";
import { heed, refuse } from "./sending.js";
import { mayPremove } from "./standing.js";
import { change, changeTurn, current } from "./state.js";
import { moveLanguage, word } from "./words.js";

/** @import { LegalMove } from "./types.js" */

export async function sendTypedMove() {
  const input = byId("typed", HTMLInputElement);
  const text = input.value.trim();
  if (!text || isMoving(current())) {
    return;
  }
  change({ selected: undefined });
  changeTurn(current().turn, { pastPly: undefined });
  // Cleared at once, so that the next move can be typed while this one is on its way.
  input.value = "";
  if (!(await take(text)) && !input.value) {
    input.value = text;
    input.select();
  }
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was taken.
 */
async function take(text) {
  const state = current();
  if (mayPremove(state)) {
    return takePremove(text);
  }
  const { status, legal_moves } = state.game;
  const mayAsk = status === "sealing" || legal_moves.some((move) => claimWith(state, move));
  if (!mayAsk) {
    return play(text, undefined);
  }

  const move = await readMove(text);
  if (!move || current().turn.number !== state.turn.number) {
    return false;
  }
  playOrAsk(text, move);
  return true;
}

/** @param {string} text */
function takePremove(text) {
  const [from, to] = text.toLowerCase().match(/[a-h][1-8]/g) ?? [];
  if (!from || !to) {
    refuse(word("premove_needs_squares"));
    return false;
  }
  if (!destinations(current(), from).includes(to)) {
    refuse(word("premove_impossible", { from, to }));
    return false;
  }
  setPremove({ text, squares: [from, to] });
  return true;
}

/**
 * Has skak read the text, and not play it.
 * @param {string} text
 */
async function readMove(text) {
  const query = new URLSearchParams({ text, language: moveLanguage(current().game), include: "details" });
  try {
    /** @type {{ moves: LegalMove[] }} */
    const { moves } = await read(`/legal-moves?${query}`);
    return moves[0];
  } catch (error) {
    if (error instanceof Refusal) {
      heed(error);
    } else if (error instanceof NoAnswer) {
      refuse(word("try_again"));
    } else {
      throw error;
    }
    return undefined;
  }
}
