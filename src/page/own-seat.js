// The seat that this tab plays in. Its token leaves the address at once, so that the address is safe to share.

import { writeLink } from "./link.js";
import { allSeats, forget, latest, remember } from "./seats.js";
import { change, peek } from "./state.js";

/** @import { Link } from "./link.js" */
/** @import { Seat } from "./seats.js" */

/** @type {Set<string>} */
const refusedTokens = new Set();

/**
 * Takes the link's seat, or else the one that this tab had before a reload, or else the last that was used.
 * @param {Link} link
 */
export function takeSeat({ id, token, friend }) {
  /** @type {Seat | null} */
  const named = token ? { id, token, friend } : history.state;
  const stored = seatsHere();
  const joined = stored.find((seat) => seat.invitation && seat.invitation === named?.token);
  const same = stored.find((seat) => seat.token === named?.token);
  holdInTab(joined ?? same ?? named ?? stored[0]);
}

/**
 * Has the browser remember the seat, with these changes.
 * @param {Partial<Seat>} changes
 */
export function keepSeat(changes = {}) {
  const old = peek().seat;
  if (!old) {
    return;
  }
  const seat = { ...latest(old), ...changes };
  holdInTab(seat);
  change({ isRemembered: remember(seat) });
  if (seat.token !== old.token) {
    forget(old);
  }
}

/** Whether this is the invitation that another seat in this browser has sent. */
export function isOwnInvitation() {
  const { seat } = peek();
  return seat !== undefined && seatsHere().some(({ friend }) => friend === seat.token);
}

/**
 * Goes on with another seat that the browser has in this game, or as a spectator. The seat stays stored,
 * since its token works again if the refusal was the operator's mistake.
 * @param {string} token One that skak has refused.
 */
export function leaveSeat(token) {
  refusedTokens.add(token);
  const other = seatsHere().find((seat) => !refusedTokens.has(seat.token));
  change({ seat: other, role: undefined, isLinkRefused: other === undefined });
}

export function forgetSeat() {
  const { seat } = peek();
  if (seat) {
    forget(seat);
  }
  holdInTab(undefined);
}

function seatsHere() {
  return allSeats().filter(({ id }) => id === peek().id);
}

/**
 * The tab's history outlasts a reload even where storage is blocked, and is no part of the address.
 * @param {Seat | undefined} seat
 */
function holdInTab(seat) {
  history.replaceState(seat ?? null, "", writeLink({ id: peek().id }));
  change({ seat });
}
