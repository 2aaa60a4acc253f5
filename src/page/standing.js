// Plain facts about the game and its reader, which several parts of the page ask for.

import { historyOf } from "./history.js";
import { HOUR, serviceTime } from "./time.js";
import { word } from "./words.js";

/** @import { Loaded, State } from "./state.js" */
/** @import { Color } from "./types.js" */

/** A game that gives a player more than this isn't played at one sitting. */
const SITTING_MS = 3 * HOUR;

/** How long after its deadline a flag should have been heard of. */
const FLAG_MS = 1000;

/**
 * The colour that this page plays.
 * @param {State} state
 */
export function colorOf({ role }) {
  return role === "arbiter" ? undefined : role;
}

/**
 * Whether it is for this player to make or seal a move.
 * @param {Loaded} state
 */
export function hasTheMove({ game, role }) {
  return role === game.turn && game.legal_moves.length > 0;
}

/** @param {Loaded} state */
export function mayPremove(state) {
  const color = colorOf(state);
  return state.game.status === "active" && color !== undefined && color !== state.game.turn;
}

/** @param {Loaded} state */
export function isInvited({ game, role }) {
  return game.status === "waiting" && game.awaiting.some((color) => color === role);
}

/** @param {Loaded} state */
export function isBusy({ game, busyUntil }) {
  return game.version < busyUntil;
}

/** @param {Loaded} state */
export function hasBegun(state) {
  const { status, invite, starts_at } = state.game;
  const hasWaited = invite !== null || starts_at !== null;
  return status === "finished" ? !hasWaited || historyOf(state).hasBeganEvent : status !== "waiting";
}

/**
 * Until then, `white` and `black` only name the seats.
 * @param {Loaded} state
 */
export function areColorsSettled(state) {
  const { status, colors } = state.game;
  const isLeftToChance = colors === "random" || colors === "lot";
  return status !== "choosing_color" && (hasBegun(state) || !isLeftToChance);
}

/**
 * @param {Loaded} state
 * @param {Color} color
 */
export function nameOf(state, color) {
  return state.game[color].name ?? word(areColorsSettled(state) ? color : "player");
}

/** @param {Loaded} state */
export function isSlow({ game }) {
  const { clock, status, starts_at } = game;
  const hasLongBreak = status === "adjourned" || status === "paused" || (status === "waiting" && starts_at !== null);
  return !clock || hasLongBreak || Math.max(clock.white.remaining_ms, clock.black.remaining_ms) > SITTING_MS;
}

/**
 * Whether a clock has run out with no word from skak.
 * @param {Loaded} state
 */
export function isOverdue({ game }) {
  const deadline = game.clock?.running && game.clock.deadline;
  return deadline ? serviceTime() > Date.parse(deadline) + FLAG_MS : false;
}
