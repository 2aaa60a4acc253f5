// A game's links. Tokens go in the fragment, which a browser sends to no server.

import { address } from "./api.js";

/**
 * @typedef {object} Link
 * @property {string} id
 * @property {string} [token]
 * @property {string} [friend] The token that the game's creator has yet to pass on.
 */

/** @param {Link} link */
export function writeLink({ id, token, friend }) {
  const page = address(`play/${id}`);
  if (!token) {
    return page;
  }
  return friend ? `${page}#${token}&friend=${friend}` : `${page}#${token}`;
}

/**
 * Reads this page's address. A chat may have stuck punctuation to its end, or escaped its `#`.
 * @returns {Link}
 */
export function readLink() {
  const end = `${location.pathname.split("/").at(-1)}${location.hash}`;
  return {
    id: end.match(/^[0-9a-z]+/i)?.[0] ?? "none",
    token: end.match(/(?:#|%23)([\w-]+)/)?.[1],
    friend: end.match(/&friend=([\w-]+)/)?.[1],
  };
}
