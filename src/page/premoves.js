// The player's premove, which skak holds and plays. The page shows the player's last wish, and sends only that.

import { asNothing, asRefusal, NoAnswer, Refusal, request } from "./api.js";
import { untilAnswered } from "./connection.js";
import { read } from "./following.js";
import { play } from "./moving.js";
import { movesBetween } from "./selection.js";
import { heed } from "./sending.js";
import { hasTheMove, mayPremove } from "./standing.js";
import { change, changeTurn, current } from "./state.js";
import { markStale } from "./updates.js";
import { moveLanguage, word } from "./words.js";

/** @import { Prompt } from "./choices.js" */
/** @import { Loaded, Premove, State } from "./state.js" */
/** @typedef {{ lines: string[][] }} Lines */

let isSending = false;

/**
 * The premove's two squares, or none.
 * @param {Loaded} state
 */
export function premoveSquares(state) {
  const { wish, lines } = state.turn;
  if (wish) {
    return wish.premove?.squares ?? [];
  }
  const held = lines.find(isPremove)?.[1];
  return held ? [held.slice(0, 2), held.slice(2, 4)] : [];
}

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function premovePrompts(state) {
  const [from, to] = premoveSquares(state);
  if (from && to) {
    const text = word(state.turn.wish ? "premove_sending" : "premove_held", { from, to });
    return [{ text, choices: [{ id: "cancel_premove", isLocal: true, run: cancelPremove }] }];
  }
  return state.turn.wish ? [{ text: word("premove_cancelling"), choices: [] }] : [];
}

/** @param {Premove | undefined} premove */
export async function setPremove(premove) {
  change({ refusal: undefined });
  changeTurn(current().turn, { wish: { premove } });
  if (isSending) {
    return;
  }
  isSending = true;
  while (current().turn.wish) {
    await untilAnswered(sendWish);
  }
  isSending = false;
}

export function cancelPremove() {
  if (premoveSquares(current()).length > 0) {
    setPremove(undefined);
  }
}

async function sendWish() {
  const { id, game, seat, turn } = current();
  const { wish } = turn;
  if (!wish) {
    return;
  }
  // Lines that were set elsewhere are kept. They are read back in English.
  const others = turn.lines.filter((line) => !isPremove(line));
  const lines = wish.premove ? [...others, ["*", wish.premove.text]] : others;
  const body = { lines, expected_fen: game.fen, language: others.length > 0 ? "en" : moveLanguage(game) };

  /** @type {Promise<Lines>} */
  const sending = request("PUT", `v1/games/${id}/conditional-moves`, { token: seat?.token, body });
  const reply = await sending.catch(asRefusal);
  if (reply instanceof Refusal && reply.problem.status === 409) {
    markStale();
    throw new NoAnswer("The game has moved on, and the page has yet to");
  }

  if (reply instanceof Refusal) {
    heed(reply);
  } else {
    changeTurn(turn, { lines: reply.lines });
  }
  if (current().turn.wish === wish) {
    changeTurn(turn, { wish: undefined });
  }
}

/**
 * @param {Loaded} state
 * @param {State} previous
 */
export function followPremoves(state, previous) {
  const mayHaveLines = previous.turn.lines.length > 0 || previous.game?.status !== "active";
  if (mayPremove(state) && (state.loads !== previous.loads || (state.game !== previous.game && mayHaveLines))) {
    readLines(state);
  }
  const premove = previous.turn.wish?.premove;
  if (premove && previous.game && state.game.ply === previous.game.ply + 1) {
    playOvertaken(state, premove);
  }
}

/**
 * A change of the game may have played or dropped them, and another device may have set some.
 * @param {Loaded} state
 */
async function readLines({ turn }) {
  /** @type {() => Promise<Lines | undefined>} */
  const attempt = async () => (current().turn.number === turn.number ? read("/conditional-moves") : undefined);
  const reply = await untilAnswered(attempt).catch(asNothing);
  if (reply && current().turn.lines === turn.lines) {
    changeTurn(turn, { lines: reply.lines });
  }
}

/**
 * The opponent moved before skak had the premove. It is played just where skak would have played it.
 * @param {Loaded} state
 * @param {Premove} premove
 */
function playOvertaken(state, { text, squares: [from = "", to = ""] }) {
  const { status, offers } = state.game;
  const moves = movesBetween(state, from, to);
  if (hasTheMove(state) && status === "active" && !offers.draw && moves.length > 0) {
    play(text, moves.length === 1 ? moves[0] : undefined);
  }
}

/** @param {string[]} line */
function isPremove(line) {
  return line[0] === "*";
}
