// Requests to skak.

import { LANGUAGE } from "./words.js";

/** @import { Problem } from "./types.js" */

/** Found from this file's own address, so that the page also works under a proxy's prefix. */
const ROOT = new URL("../../", import.meta.url);

/** Longer than skak waits for its solver, so that only a dead connection runs out. */
const TIMEOUT_MS = 15_000;

/** skak said no, and asking again would change nothing. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
    this.code = problem.code;
  }

  get isOfCredential() {
    return this.problem.status === 401 || this.problem.status === 403;
  }
}

/** No answer came from skak, so the request may or may not have taken effect. */
export class NoAnswer extends Error {}

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {number} [timeout] In milliseconds.
 * @property {AbortSignal} [signal]
 */

/** @param {string} path */
export function address(path) {
  return new URL(path, ROOT).href;
}

/**
 * Sends a request once, and gives its successful response.
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export async function open(method, path, { token, body, headers, timeout = TIMEOUT_MS, signal }) {
  const connection = new AbortController();
  setTimeout(() => connection.abort(), timeout);
  signal?.addEventListener("abort", () => connection.abort(), { signal: connection.signal });

  const response = await fetch(address(path), {
    method,
    headers: { ...headers, "Accept-Language": LANGUAGE, ...(token && { Authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
    signal: connection.signal,
    // A browser makes a request wait for another tab's to the same address, if it might cache that one.
    cache: "no-store",
  }).catch(noAnswer);
  if (response.ok || response.status === 304) {
    return response;
  }

  const isProblem = response.headers.get("Content-Type")?.startsWith("application/problem+json");
  if (!isProblem || response.status === 503 || response.status === 408) {
    throw new NoAnswer(`The status was ${response.status}`);
  }
  throw new Refusal(await response.json().catch(noAnswer));
}

/**
 * Sends a request once, and gives the JSON of its reply, or null if that has no content.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<T>}
 */
export async function request(method, path, options = {}) {
  const response = await open(method, path, options);
  const json = [204, 304].includes(response.status) ? null : await response.json().catch(noAnswer);
  return json;
}

/**
 * For a `catch` that takes a refusal as a result.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) {
    return error;
  }
  throw error;
}

/**
 * For a `catch` after a read that the page can do without.
 * @param {unknown} error
 * @returns {undefined}
 */
export function asNothing(error) {
  if (!(error instanceof Refusal || error instanceof NoAnswer)) {
    throw error;
  }
}

/** An idempotency key. `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function noAnswer(cause) {
  throw new NoAnswer("The connection failed", { cause });
}
