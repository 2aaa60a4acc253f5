// Accepting an invitation. That kills its token, so the request is stored until its reply has brought the new one.

import { Refusal, randomKey } from "./api.js";
import { keepSeat } from "./own-seat.js";
import { send, whileBusy } from "./sending.js";
import { colorOf, isBusy, isInvited } from "./standing.js";
import { current, peek } from "./state.js";
import { markStale } from "./updates.js";

/** @import { Seat } from "./seats.js" */
/** @import { Update } from "./types.js" */

/** @type {Promise<void> | undefined} */
let underWay;

/**
 * @param {string} name
 * @returns {Promise<boolean>} Whether the player now has a link that they weren't sent.
 */
export async function join(name) {
  const state = current();
  const color = colorOf(state);
  if (!color || !isInvited(state) || isBusy(state)) {
    return false;
  }
  // A rematch's link, and that of a seat with an id, were one player's own all along.
  const isOpen = state.game[color].id === null && state.game.rematch_of === null;
  keepSeat({ joining: { key: randomKey(), body: { name: name || null, new_token: isOpen } } });
  markStale();
  await finishJoining();
  return current().seat?.invitation === state.seat?.token;
}

/** Sees any stored request through, even one from before the page was closed. */
export function finishJoining() {
  const { seat } = peek();
  if (seat?.joining) {
    underWay ??= whileBusy(() => deliverJoin(seat));
  }
  return underWay;
}

/** @param {Seat} seat */
async function deliverJoin({ joining, token }) {
  /** @type {Update | Refusal} */
  const reply = await send("join", { body: joining?.body }, joining?.key);
  underWay = undefined;
  if (reply instanceof Refusal) {
    keepSeat({ joining: undefined });
    return undefined;
  }
  const renewal = reply.token ? { token: reply.token, invitation: token, isSaved: false } : {};
  keepSeat({ joining: undefined, ...renewal });
  return reply.game.version;
}
