// Keeping the game up to date, through lost connections and restarts.
// It is by long polls: Safari may hold back the end of a fetched stream, and an EventSource sends no token.

import { asRefusal, NoAnswer, open, Refusal, request } from "./api.js";
import { untilAnswered } from "./connection.js";
import { historyOf } from "./history.js";
import { finishJoining } from "./joining.js";
import { isOwnInvitation, keepSeat, leaveSeat } from "./own-seat.js";
import { change, current, peek } from "./state.js";
import { setServiceTime, sleep } from "./time.js";
import { INCLUDE, markFresh, markStale, maySwapSeats, staleSignal, takeChanges } from "./updates.js";

/** @import { Options } from "./api.js" */
/** @import { Clock, Game, GameEvent, Role } from "./types.js" */

/** Short, so that a service that hangs is soon noticed. */
export const POLL_MS = 5000;

/** An instance that is shutting down, or has no room, ends every wait at once. */
export const SHORTEST_POLL_MS = 1000;

const SLOW_REPLY_MS = 1500;

/** Goes on for as long as the game exists and may be seen. A finished game too can change. */
export async function follow() {
  document.addEventListener("visibilitychange", markStale);
  addEventListener("online", markStale);
  addEventListener("offline", markStale);

  markStale();
  while (!peek().missing) {
    await finishJoining();
    const token = peek().seat?.token;
    const refusal = await untilAnswered(step, staleSignal().aborted ? 0 : POLL_MS).catch(asRefusal);
    if (refusal) {
      heed(refusal, token);
    }
  }
}

/** @param {number} failures */
async function step(failures) {
  try {
    await (failures > 0 || staleSignal().aborted ? load() : awaitChange());
  } catch (error) {
    const mayPass = error instanceof Refusal && !error.isOfCredential && error.code !== "game_not_found";
    throw mayPass ? new NoAnswer(error.message) : error;
  }
}

/**
 * @param {Refusal} refusal
 * @param {string | undefined} token The one that was sent.
 */
function heed(refusal, token) {
  const { seat } = peek();
  if (!refusal.isOfCredential) {
    change({ missing: "not_found" });
  } else if (!token) {
    change({ missing: "hidden" });
  } else if (seat?.token === token && !seat.joining) {
    leaveSeat(token);
  }
  markStale();
}

/**
 * @template T
 * @param {string} rest What follows the game's id.
 * @param {Options} options
 * @returns {Promise<T>}
 */
export function read(rest, options = {}) {
  const { id, seat } = peek();
  return request("GET", `v1/games/${id}${rest}`, { ...options, token: seat?.token });
}

async function load() {
  markFresh();
  const known = peek();
  /** @type {Game} */
  const game = await read(`?${INCLUDE}`);
  const isKnown = game.etag === known.game?.etag && historyOf(known).version === game.version;
  if (isKnown && Boolean(known.seat) === Boolean(known.role)) {
    await readTime(game);
    change({ loads: peek().loads + 1 });
    return;
  }

  /** @type {Promise<{ events: GameEvent[] }>} */
  const reading = read("/events?include=details");
  const [all, role] = await Promise.all([reading, readRole(), readTime(game)]);
  const events = all.events.filter(({ version }) => version <= game.version);
  const importedTags = historyOf({ events }).isImported ? await readTags() : undefined;
  if (peek().game !== known.game || peek().seat?.token !== known.seat?.token) {
    // The reply to an action has overtaken this.
    markStale();
    return;
  }
  if (role && !isOwnInvitation()) {
    keepSeat();
  }
  change({ game, events, role, importedTags, loads: peek().loads + 1 });
}

/** @returns {Promise<Role | undefined>} */
async function readRole() {
  /** @type {{ seat: Role } | undefined} */
  const reply = peek().seat && (await read("/seat"));
  return reply?.seat;
}

/**
 * Done on every connection, since a device's steady clock stops while it sleeps.
 * @param {Game} game
 */
async function readTime(game) {
  if (!game.clock || game.status === "finished") {
    return;
  }
  // A reply that was held up on the way gives a wrong time.
  for (let tries = 0; tries < 3; tries++) {
    const askedAt = performance.now();
    /** @type {Clock} */
    const clock = await read("/clock");
    setServiceTime(clock.as_of, askedAt);
    if (performance.now() - askedAt < SLOW_REPLY_MS) {
      return;
    }
  }
}

/** An imported game's tags are only in its PGN. */
async function readTags() {
  const { id, seat } = peek();
  const response = await open("GET", `v1/games/${id}/pgn`, { token: seat?.token });
  const pairs = (await response.text().catch(() => "")).matchAll(/^\[(\w+) "(.*)"\]$/gm);
  return Object.fromEntries([...pairs].map(([, name, value = ""]) => [name, value.replace(/\\(.)/g, "$1")]));
}

async function awaitChange() {
  const known = current().game;
  const game = await poll(known);
  if (!game) {
    return;
  }
  // A failover can take a version back. A finished game has its time read again as it is reopened.
  if (game.version <= known.version || maySwapSeats(known) || known.status === "finished") {
    markStale();
    return;
  }
  // A clock is running, so the board doesn't wait for the events.
  if (game.status === "active" && known.status === "active") {
    takeChanges(game, []);
  }

  const { version } = historyOf(current());
  if (version < game.version) {
    /** @type {{ events: GameEvent[] }} */
    const { events } = await read(`/events?after=${version}&include=details`);
    takeChanges(game, events);
    if (events.some(({ type }) => type === "player_erased") || !isWhole()) {
      markStale();
    }
  }
}

/**
 * @param {Game} known
 * @returns {Promise<Game | null>} Null if it hasn't changed, or should be read afresh.
 */
async function poll(known) {
  const signal = staleSignal();
  // A browser has six connections to a host for all its tabs, and skak holds no reply about a finished game.
  const holds = !document.hidden && known.status !== "finished";
  if (!holds) {
    await sleep(POLL_MS, signal);
  }

  const shortestPoll = sleep(holds ? SHORTEST_POLL_MS : 0, signal);
  const query = holds ? `?after=${known.version}&wait=${POLL_MS}ms&${INCLUDE}` : `?${INCLUDE}`;
  const options = { headers: { "If-None-Match": `"${known.etag}"` }, timeout: 2 * POLL_MS, signal };
  try {
    /** @type {Game | null} */
    const game = signal.aborted ? null : await read(query, options);
    if (!game) {
      await shortestPoll;
    }
    return game;
  } catch (error) {
    if (error instanceof NoAnswer) {
      await shortestPoll;
    }
    if (signal.aborted) {
      return null;
    }
    throw error;
  }
}

/** Whether the events lead to the game's position. */
function isWhole() {
  const state = current();
  return (historyOf(state).moves.at(-1)?.fen ?? state.game.initial_fen) === state.game.fen;
}
