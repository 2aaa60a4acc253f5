// Asking until skak answers, and telling the reader for as long as it doesn't.

import { NoAnswer, Refusal, request } from "./api.js";
import { byId, setText } from "./dom.js";
import { sleep } from "./time.js";
import { word } from "./words.js";

/** @import { Options } from "./api.js" */

/** A service that hangs fails no request, so lateness counts too. */
const LATE_MS = 2500;

/** @type {Set<unknown>} */
const unanswered = new Set();

/** How many changes this page has yet to hear the answer to. */
let deliveries = 0;

/**
 * @template T
 * @param {(failures: number) => Promise<T>} attempt
 * @param {number} waitMs How long skak has been asked to hold its reply.
 * @returns {Promise<T>}
 */
export async function untilAnswered(attempt, waitMs = 0) {
  const noteSilence = () => {
    unanswered.add(noteSilence);
    showConnection();
  };
  const lateness = setTimeout(noteSilence, waitMs + LATE_MS);
  try {
    for (let failures = 0; ; failures++) {
      try {
        return await attempt(failures);
      } catch (error) {
        if (!(error instanceof NoAnswer)) {
          throw error;
        }
      }
      // One failure is any idle connection's end.
      if (failures > 0) {
        noteSilence();
      }
      await pauseAfter(failures);
    }
  } finally {
    clearTimeout(lateness);
    unanswered.delete(noteSilence);
    showConnection();
  }
}

/**
 * Posts a change until skak answers. Every attempt has the same key, so it takes effect once.
 * @template T
 * @param {string} path
 * @param {string} key
 * @param {Options} options
 * @returns {Promise<T>}
 */
export async function deliver(path, key, options) {
  const headers = { ...options.headers, "Idempotency-Key": key };
  /** @type {() => Promise<T>} */
  const attempt = () => request("POST", path, { ...options, headers });
  deliveries++;
  try {
    return await untilAnswered(() => attempt().catch(doubtFault));
  } finally {
    deliveries--;
    showConnection();
  }
}

/**
 * After a fault in skak the change may have been made, and only a repeat can tell.
 * @param {unknown} error
 * @returns {never}
 */
function doubtFault(error) {
  throw error instanceof Refusal && error.code === "internal" ? new NoAnswer(error.message) : error;
}

/**
 * Briefly, since a clock may be running, and unevenly, to spread a crowd.
 * @param {number} failures
 */
function pauseAfter(failures) {
  const longest = Math.min(250 * 2 ** failures, 2000);
  return sleep(longest * (0.5 + Math.random() / 2));
}

function showConnection() {
  const cause = navigator.onLine ? "no_answer" : "offline";
  const trouble = word(deliveries > 0 ? "unsent" : cause);
  setText(byId("connection", HTMLElement), unanswered.size > 0 ? trouble : "");
}
