// The service's time, and durations and instants as people read them.

import { LOCALE, word } from "./words.js";

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** What to add to the browser's steady clock. The device's own date serves until skak has been asked. */
let offset = Date.now() - performance.now();

export function serviceTime() {
  return performance.now() + offset;
}

/**
 * @param {string} instant What skak said the time was, in a reply that has just come.
 * @param {number} askedAt When it was asked, by `performance.now()`.
 */
export function setServiceTime(instant, askedAt) {
  offset = Date.parse(instant) - (askedAt + performance.now()) / 2;
}

/**
 * As a clock's face has it: `2d 23h`, `1:30:00`, `4:59` or `0:09.4`.
 * @param {number} milliseconds
 */
export function clockReading(milliseconds) {
  const hours = Math.floor((milliseconds % DAY) / HOUR);
  const minutes = Math.floor((milliseconds % HOUR) / MINUTE);
  const seconds = twoDigits(Math.floor((milliseconds % MINUTE) / SECOND));
  if (milliseconds >= DAY) {
    return `${word("days", { days: Math.floor(milliseconds / DAY) })} ${word("hours", { hours })}`;
  }
  if (milliseconds >= HOUR) {
    return `${hours}:${twoDigits(minutes)}:${seconds}`;
  }
  if (milliseconds >= 10 * SECOND) {
    return `${minutes}:${seconds}`;
  }
  return `0:${seconds}.${Math.floor((milliseconds % SECOND) / 100)}`;
}

/**
 * In the reader's own time zone.
 * @param {string} instant
 */
export function dateAndTime(instant) {
  return new Date(instant).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * As a `datetime-local` field has it.
 * @param {number} time
 */
export function fieldValue(time) {
  const local = time - new Date(time).getTimezoneOffset() * MINUTE;
  return new Date(local).toISOString().slice(0, 16);
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Cuts it short.
 * @returns {Promise<void>}
 */
export function sleep(milliseconds, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
  });
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}
