// Playing or sealing a move.

import { claimWith } from "./claims.js";
import { byId } from "./dom.js";
import { historyOf } from "./history.js";
import { keepSeat } from "./own-seat.js";
import { act } from "./sending.js";
import { colorOf } from "./standing.js";
import { change, changeTurn, current } from "./state.js";
import { serviceTime } from "./time.js";
import { moveLanguage, spelled, word } from "./words.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Loaded } from "./state.js" */
/** @import { LegalMove } from "./types.js" */

/**
 * Asks first if the move is to be sealed, or lets the player claim a draw.
 * @param {string} text
 * @param {LegalMove} move
 */
export function playOrAsk(text, move) {
  const state = current();
  const values = { move: spelled(move.san, state.game) };
  const claim = claimWith(state, move);
  if (state.game.status === "sealing") {
    const answer = { label: word("seal"), run: () => seal(text, move) };
    askThisTurn({ heading: word("ask_seal", values), text: word("seal_is_final"), answer });
  } else if (claim) {
    const options = [
      { label: word("claim_draw"), run: () => sendMove("draw/claim", text, move, { reason: claim }) },
      { label: word("play_on"), run: () => play(text, move) },
    ];
    askThisTurn({ heading: word("ask_claim", values), text: word(`can_claim_${claim}`), options });
  } else {
    play(text, move);
  }
}

/** @param {Dialog} dialog */
function askThisTurn(dialog) {
  const { number } = current().turn;
  change({ question: ({ turn }) => (turn.number === number ? dialog : undefined) });
}

/**
 * @param {string} text
 * @param {LegalMove | undefined} move Undefined for one that is known only as text.
 * @returns {Promise<boolean>} Whether it was played.
 */
export async function play(text, move) {
  const note = byId("note", HTMLInputElement);
  const written = note.value;
  const thought = Math.max(0, Math.round(serviceTime() - current().turn.shownSince));
  const isPlayed = await sendMove("moves", text, move, { think_time: `${thought}ms`, note: written.trim() || null });
  if (isPlayed && note.value === written) {
    note.value = "";
  }
  return isPlayed;
}

/**
 * skak shows a sealed move to nobody, so the seat keeps it.
 * @param {string} text
 * @param {LegalMove} move
 */
async function seal(text, move) {
  keepSeat({ sealed: { version: current().game.version, san: move.san } });
  if (!(await sendMove("adjournment/seal", text, move, {}))) {
    keepSeat({ sealed: undefined });
  }
}

/**
 * The move that this browser has sealed, while it is unopened.
 * @param {Loaded} state
 */
export function sealedMove(state) {
  const color = colorOf(state);
  const sealed = state.seat?.sealed;
  if (!color || !sealed) {
    return undefined;
  }
  const sealing = state.events.find(({ type, version }) => type === "move_sealed" && version > sealed.version);
  return sealing && sealing === historyOf(state).justMade(color, "move_sealed") ? sealed.san : undefined;
}

/**
 * @param {string} route
 * @param {string} text
 * @param {LegalMove | undefined} move
 * @param {object} fields
 */
async function sendMove(route, text, move, fields) {
  const { game, turn } = current();
  changeTurn(turn, { sent: { move, until: Number.POSITIVE_INFINITY } });
  const body = { move: text, language: moveLanguage(game), expected_fen: game.fen, ...fields };
  const version = await act(route, { body });
  changeTurn(turn, { sent: { move, until: version ?? 0 } });
  return version !== undefined;
}
