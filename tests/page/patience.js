// Waiting for what a page does in its own time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 30_000;

/** Waits until `read` gives what is expected, or text that matches it. */
export async function eventually(read, expected) {
  const until = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > until) {
        throw error;
      }
    }
    await sleep(25);
  }
}

/** Node.js 20 has no `Promise.withResolvers`. */
export function withResolvers() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
