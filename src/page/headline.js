// How a game stands, in a few words.

import { dateAndTime } from "./time.js";
import { word } from "./words.js";

/** @import { Game, PlainGame, Role } from "./types.js" */

/** @type {Record<string, string>} */
const SCORES = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "1/2-0": "½–0", "0-1/2": "0–½", "0-0": "0–0" };

/**
 * @param {Game | PlainGame} game
 * @param {Role | undefined} role
 */
export function headlineOf(game, role) {
  const hasTheMove = role === game.turn;
  switch (game.status) {
    case "waiting":
      return waitingFor(game, role);
    case "choosing_color":
      return word(role === "white" ? "you_won_lot" : "lot_winner_chooses");
    case "active": {
      const text = word(hasTheMove ? "your_move" : `${game.turn}_to_move`);
      return game.check ? word("in_check", { text }) : text;
    }
    case "sealing":
      return word(hasTheMove ? "seal_your_move" : `${game.turn}_seals`);
    case "adjourned":
      return word("is_adjourned");
    case "paused":
      return word("is_paused");
    default:
      return game.outcome?.text ?? "";
  }
}

/**
 * @param {Game | PlainGame} game
 * @param {Role | undefined} role
 */
function waitingFor({ awaiting, starts_at }, role) {
  if (awaiting.some((color) => color === role)) {
    return word("you_are_invited");
  }
  if (starts_at && awaiting.length === 0) {
    return word("begins_at", { date: dateAndTime(starts_at) });
  }
  if (role === "white" || role === "black") {
    return word("waiting_for_opponent");
  }
  return word(awaiting.length > 1 ? "waiting_for_both" : "waiting_for_one");
}

/** @param {Game | PlainGame} game */
export function scoreOf({ outcome }) {
  return SCORES[outcome?.result ?? ""] ?? "";
}

/**
 * The time control, or both where they differ. Empty in a game with no clock.
 * @param {Game | PlainGame} game
 */
export function controlOf({ clock }) {
  const controls = new Set(clock ? [clock.white.control, clock.black.control] : []);
  return [...controls].map(inOwnWords).join(" – ");
}

/** @param {string} control */
function inOwnWords(control) {
  const time = control.replace(/(\d+)d\b/g, (_, days) => word("days", { days }));
  return time.endsWith("/move") ? word("per_move", { time: time.replace("/move", "") }) : time;
}
