// Sending the player's actions, and keeping why one was refused.

import { asRefusal, Refusal, randomKey } from "./api.js";
import { deliver } from "./connection.js";
import { change, current, peek } from "./state.js";
import { INCLUDE, markStale, takeReply } from "./updates.js";
import { word } from "./words.js";

/** @import { Options } from "./api.js" */
/** @import { Update } from "./types.js" */

/**
 * Posts a change until skak answers.
 * @template T
 * @param {string} route
 * @param {Options} options
 * @returns {Promise<T | Refusal>}
 */
export async function send(route, options, key = randomKey()) {
  const { id, seat } = peek();
  change({ refusal: undefined });
  /** @type {Promise<T>} */
  const delivery = deliver(`v1/games/${id}/${route}`, key, { ...options, token: seat?.token });
  const reply = await delivery.catch(asRefusal);
  if (reply instanceof Refusal) {
    heed(reply);
  }
  return reply;
}

/**
 * Performs an action that answers with an Update.
 * @param {string} route
 * @param {Options} options
 * @returns {Promise<number | undefined>} The version that it made, unless it was refused.
 */
export async function act(route, options) {
  /** @type {Update | Refusal} */
  const reply = await send(`${route}?${INCLUDE}`, options);
  if (reply instanceof Refusal) {
    return undefined;
  }
  takeReply(reply);
  return reply.game.version;
}

/**
 * Keeps the player from making another choice until the page shows what came of this one.
 * @param {() => Promise<number | undefined>} work Gives the version that it made, if any.
 */
export async function whileBusy(work) {
  change({ busyUntil: Number.POSITIVE_INFINITY });
  change({ busyUntil: (await work()) ?? 0 });
}

/** For an action that would mean something else in a game that has changed. */
export function unlessChanged() {
  return { headers: { "If-Match": `"${current().game.etag}"` } };
}

/** @param {Refusal} refusal */
export function heed(refusal) {
  const { game } = refusal.problem;
  if (refusal.code === "unauthenticated" || refusal.code === "game_not_found") {
    markStale();
    return;
  }
  if (game && game.etag !== peek().game?.etag) {
    markStale();
  }
  const isOvertaken = refusal.code === "stale_ply" || refusal.code === "stale_version";
  refuse(isOvertaken ? word("overtaken") : refusal.message, game?.version);
}

/** @param {string} text */
export function refuse(text, version = 0) {
  change({ refusal: { text, version: Math.max(version, peek().game?.version ?? 0) } });
}
