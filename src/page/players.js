// The bars above and below the board: each player's name, captures and clock.

import { pieceIcon } from "./board.js";
import { byId, create, setText } from "./dom.js";
import { opposite, turnOf } from "./fen.js";
import { historyOf } from "./history.js";
import { areColorsSettled, nameOf } from "./standing.js";
import { isInThePast, shownPly } from "./stepping.js";
import { clockReading, serviceTime } from "./time.js";
import { word } from "./words.js";

/** @import { Loaded } from "./state.js" */
/** @import { Color, Game, Move } from "./types.js" */

const CAPTURE_ORDER = ["queen", "rook", "bishop", "knight", "pawn"];
const LOW_TIME_MS = 20_000;

export class PlayerBar {
  /** @param {"top" | "bottom"} place */
  constructor(place) {
    this.bar = byId(place, HTMLElement);
    this.name = create("bdi", { className: "name" });
    this.tag = create("span", { className: "tag" });
    this.captures = create("span", { className: "captures" });
    this.clock = create("span", { className: "clock" });
    this.captures.setAttribute("role", "img");
    this.clock.setAttribute("role", "timer");
    const title = create("div", { className: "title" }, this.name, this.tag);
    this.bar.append(create("div", { className: "who" }, title, this.captures), this.clock);
  }

  /**
   * @param {Loaded} state
   * @param {Color} color
   */
  show(state, color) {
    const { game } = state;
    const moves = historyOf(state).moves.slice(0, shownPly(state));
    const isInPlay = game.status === "active" || game.status === "sealing";
    const toMove = isInThePast(state) ? turnOf(moves.at(-1)?.fen ?? game.initial_fen) : isInPlay && game.turn;
    this.bar.dataset.color = areColorsSettled(state) ? color : "undrawn";
    this.bar.classList.toggle("to-move", toMove === color);
    setText(this.name, nameOf(state, color));
    setText(this.tag, tags(state, color).join(" · "));
    this.clock.setAttribute("aria-label", word("clock_of", { name: nameOf(state, color) }));
    this.#showCaptures(color, moves);
    this.tick(state, color);
  }

  /**
   * @param {Loaded} state
   * @param {Color} color
   */
  tick(state, color) {
    const left = isInThePast(state) ? timeThen(state, color) : timeLeft(state.game, color);
    const isRunning = !isInThePast(state) && state.game.clock?.running === color;
    this.clock.hidden = !state.game.clock;
    this.clock.classList.toggle("running", isRunning);
    this.clock.classList.toggle("low", left !== undefined && left < LOW_TIME_MS && (isRunning || left === 0));
    setText(this.clock, left === undefined ? "–:––" : clockReading(left));
  }

  /**
   * @param {Color} color
   * @param {Move[]} moves Those up to the position that is shown.
   */
  #showCaptures(color, moves) {
    const kinds = moves.flatMap((move) => (move.color === color && move.captured ? [move.captured.piece] : []));
    kinds.sort((one, other) => CAPTURE_ORDER.indexOf(one) - CAPTURE_ORDER.indexOf(other));
    this.captures.replaceChildren(...kinds.map((kind) => pieceIcon({ color: opposite(color), kind })));
    this.captures.setAttribute("aria-label", word("captured", { pieces: kinds.map((kind) => word(kind)).join(", ") }));
    this.captures.hidden = kinds.length === 0;
  }
}

/**
 * @param {Loaded} state
 * @param {Color} color
 */
function tags(state, color) {
  const { game, role } = state;
  const tags = [];
  if (role === color) {
    tags.push(word("tag_you"));
  }
  if (game.awaiting.includes(color)) {
    tags.push(word("tag_invited"));
  }
  if (game.status !== "finished" && !isInThePast(state) && game.clock?.[color].on_leave) {
    tags.push(word("tag_on_leave"));
  }
  return tags;
}

/**
 * What the player had left after their last move before the position that is shown.
 * @param {Loaded} state
 * @param {Color} color
 */
function timeThen(state, color) {
  const moves = state.turn.timedMoves?.slice(0, shownPly(state));
  return moves?.findLast((move) => move.color === color)?.remaining_ms ?? undefined;
}

/**
 * @param {Game} game
 * @param {Color} color
 */
function timeLeft({ clock, lag_allowance_ms }, color) {
  if (!clock) {
    return undefined;
  }
  const { remaining_ms } = clock[color];
  if (clock.running !== color || !clock.deadline) {
    return remaining_ms;
  }
  // The deadline counts a delay too, during which the reading stands still.
  const untilZero = Date.parse(clock.deadline) - (lag_allowance_ms ?? 0) - serviceTime();
  return Math.max(0, Math.min(remaining_ms, untilZero));
}
