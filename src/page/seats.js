// The seats that this browser remembers. Each has an entry of its own, so that no tab overwrites another's.

import { address } from "./api.js";
import { writeLink } from "./link.js";

/**
 * @typedef {object} Seat
 * @property {string} id The game's.
 * @property {string} token
 * @property {string} [friend] The token of the invitation that this player sends.
 * @property {string} [invitation] The token that joining replaced. Its link still leads here, in this browser.
 * @property {{ key: string, body: object }} [joining] A request to join that has had no answer.
 * @property {{ version: number, san: string }} [sealed] The move that was sealed after that version.
 * @property {boolean} [isSaved] Whether the player says that they have saved their link.
 * @property {number} [usedAt]
 */

/** Several services may share a host, each under its own prefix. */
const PREFIX = `seat ${address("")} `;

/** @param {Seat} seat */
function keyOf({ id, token }) {
  return `${PREFIX}${id} ${token}`;
}

/** A browser that blocks storage throws on any use of it. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @returns {Seat[]} The last to be used comes first. */
export function allSeats() {
  const entries = Object.entries(storage() ?? {}).filter(([key]) => key.startsWith(PREFIX));
  const seats = entries.map(([, json]) => JSON.parse(json));
  return seats.sort((one, other) => other.usedAt - one.usedAt);
}

/**
 * The seat as it is stored, where another tab may have changed it.
 * @param {Seat} seat
 * @returns {Seat}
 */
export function latest(seat) {
  return JSON.parse(storage()?.getItem(keyOf(seat)) ?? "null") ?? seat;
}

/**
 * A link that opens this seat here. It has no token if the browser can do without one.
 * @param {Seat} seat
 */
export function linkTo(seat) {
  return writeLink(remember(latest(seat)) ? { id: seat.id } : seat);
}

/**
 * @param {Seat} seat
 * @returns {boolean} Whether the browser took it.
 */
export function remember(seat) {
  try {
    localStorage.setItem(keyOf(seat), JSON.stringify({ ...seat, usedAt: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

/** @param {Seat} seat */
export function forget(seat) {
  storage()?.removeItem(keyOf(seat));
}
