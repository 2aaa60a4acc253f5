// A finished game's rematch. The old game says nothing of it, so it is asked for.

import { address, asNothing, asRefusal, Refusal, request } from "./api.js";
import { opposite } from "./fen.js";
import { FIRST_MOVE_WITHIN } from "./first-move.js";
import { POLL_MS, read, SHORTEST_POLL_MS } from "./following.js";
import { historyOf } from "./history.js";
import { linkTo, remember } from "./seats.js";
import { send, whileBusy } from "./sending.js";
import { colorOf, hasBegun } from "./standing.js";
import { change, current } from "./state.js";
import { sleep } from "./time.js";
import { CAN_START, word } from "./words.js";

/** @import { Choice, Prompt } from "./choices.js" */
/** @import { Loaded } from "./state.js" */
/** @import { PlainGame, Rematch } from "./types.js" */

const WAIT_MS = 25_000;

let isWatching = false;

/** @param {Loaded} state */
function isPossible(state) {
  const history = historyOf(state);
  const isBarred = history.wasOverAtFirst || history.hasErasedPlayer || state.rematch === "deleted";
  return colorOf(state) !== undefined && state.game.status === "finished" && hasBegun(state) && !isBarred;
}

/** @param {Loaded} state */
function rematchOf(state) {
  return isPossible(state) && state.rematch !== "deleted" ? state.rematch : undefined;
}

/** @param {Loaded} state */
export function isRematchOffered(state) {
  const game = rematchOf(state)?.game;
  return game?.status === "waiting" && game.awaiting.some((color) => opposite(color) === state.role);
}

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function rematchOfferPrompts(state) {
  /** @type {Choice[]} */
  const choices = [
    { id: "accept_rematch", isPrimary: true, run: () => post("accept") },
    { id: "decline_rematch", run: () => post("decline") },
  ];
  return isRematchOffered(state) ? [{ text: word("opponent_offers_rematch"), choices }] : [];
}

/**
 * What a player can do next, once the game is over.
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function nextGamePrompts(state) {
  const { game } = state;
  if (game.status !== "finished" || !colorOf(state) || isRematchOffered(state)) {
    return [];
  }
  /** @type {Choice[]} */
  const newGame = CAN_START ? [{ id: "new_game", isLocal: true, run: () => location.assign(address("play")) }] : [];
  const rematch = rematchOf(state)?.game;
  if (!rematch) {
    const body = { first_move_within: game.clock ? FIRST_MOVE_WITHIN : null };
    /** @type {Choice} */
    const offer = { id: "offer_rematch", isPrimary: true, run: () => post("offer", body) };
    return [{ choices: isPossible(state) && game.rules.rematch ? [offer, ...newGame] : newGame }];
  }
  if (rematch.outcome?.result === "*" && rematch.ply === 0) {
    return [{ text: word(whyNot(state, rematch)), choices: newGame }];
  }
  const text = word(rematch.status === "waiting" ? "rematch_waits" : "rematch_exists");
  return [{ text, choices: [{ id: "go_to_rematch", isLocal: true, run: goToRematch }] }];
}

/**
 * @param {Loaded} state
 * @param {PlainGame} rematch
 */
function whyNot({ role }, { outcome, invite }) {
  // The invited seat has the colour that the one who offered had before.
  return outcome?.reason === "declined" && invite === role ? "rematch_declined" : "rematch_called_off";
}

/**
 * Looks out for a rematch until one has been answered.
 * @param {Loaded} state
 */
export async function followRematch(state) {
  /** @param {Loaded} state */
  const isOpen = (state) => !state.missing && isPossible(state) && !hasBeenAnswered(rematchOf(state));
  if (isWatching || !isOpen(state)) {
    return;
  }
  isWatching = true;
  while (isOpen(current())) {
    const known = current().rematch;
    const shortestWait = sleep(document.hidden ? POLL_MS : SHORTEST_POLL_MS);
    await awaitNews().catch(asNothing);
    if (current().rematch === known) {
      await shortestWait;
    }
  }
  isWatching = false;
}

/** @param {Rematch | undefined} rematch */
function hasBeenAnswered(rematch) {
  return rematch !== undefined && rematch.game.status !== "waiting";
}

/** Waits for an offer, or else for the answer to it. */
async function awaitNews() {
  const wait = `wait=${document.hidden ? 0 : WAIT_MS}ms`;
  const timeout = WAIT_MS + POLL_MS;
  const known = rematchOf(current());
  /** @type {Promise<Rematch | null>} */
  const reading = known ? readAnswer(known, wait, timeout) : read(`/rematch?${wait}`, { timeout });
  const reply = await reading.catch(asRefusal);
  if (reply instanceof Refusal && reply.code === "game_not_found") {
    change({ rematch: "deleted" });
  } else if (reply && !(reply instanceof Refusal)) {
    take(reply);
  }
}

/**
 * @param {Rematch} known
 * @param {string} wait
 * @param {number} timeout
 * @returns {Promise<Rematch>}
 */
async function readAnswer(known, wait, timeout) {
  const { id, token } = seatIn(known);
  const game = await request("GET", `v1/games/${id}?after=${known.game.version}&${wait}`, { token, timeout });
  return { ...known, game };
}

/**
 * @param {"offer" | "accept" | "decline"} action
 * @param {object} [body]
 */
function post(action, body) {
  return whileBusy(async () => {
    /** @type {Rematch | Refusal} */
    const reply = await send(`rematch/${action}`, { body });
    if (reply instanceof Refusal) {
      return undefined;
    }
    if (action !== "decline") {
      remember(seatIn(reply));
    }
    take(reply, true);
    return undefined;
  });
}

/** @param {Rematch} rematch */
function take(rematch, isOwnDoing = false) {
  const known = rematchOf(current())?.game;
  if (rematch.game.version <= (known?.version ?? 0)) {
    return;
  }
  change({ rematch });
  // One who opens an old game later stays in it.
  if (rematch.game.status === "active" && (isOwnDoing || known?.status === "waiting")) {
    goToRematch();
  }
}

function goToRematch() {
  const rematch = rematchOf(current());
  if (rematch) {
    location.assign(linkTo(seatIn(rematch)));
  }
}

/**
 * A player key gets no token, and works there as it does here.
 * @param {Rematch} rematch
 */
function seatIn({ game, tokens }) {
  const { role, seat } = current();
  const token = role === "white" ? tokens.black : tokens.white;
  return { id: game.id, token: token ?? seat?.token ?? "" };
}
