// What the player is free to do now, beside moving. skak judges each request all the same.

import { dateField } from "./date-field.js";
import { byId } from "./dom.js";
import { moveNumberOf, opposite } from "./fen.js";
import { historyOf } from "./history.js";
import { join } from "./joining.js";
import { isSeatAtRisk, showOwnLink } from "./own-link.js";
import { act, unlessChanged, whileBusy } from "./sending.js";
import { colorOf, isInvited } from "./standing.js";
import { change, current } from "./state.js";
import { clockReading, DAY } from "./time.js";
import { word } from "./words.js";

/** @import { WordId } from "skak-words" */
/** @import { Options } from "./api.js" */
/** @import { Choice, Prompt } from "./choices.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Loaded } from "./state.js" */
/** @import { Color } from "./types.js" */

const LONGEST_ADJOURNMENT_MS = 365 * DAY;

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function actionPrompts(state) {
  const { game, role } = state;
  const color = colorOf(state);
  if (game.status === "finished" || !role) {
    return [];
  }
  if (!color) {
    return [{ choices: [abort()] }];
  }
  if (game.status === "waiting") {
    return [{ choices: whileWaiting(state) }];
  }
  if (game.status === "choosing_color") {
    return [...colorPrompts(color), { choices: aborts(state) }];
  }
  const resign = afterConfirming("resign", "ask_resign", () => post("resign"));
  const choices = [...offers(state, color), ...leave(state, color), ...aborts(state), resign];
  return [...resumePrompts(state, color), { choices }];
}

export async function joinByName() {
  const hasNewLink = await join(byId("name", HTMLInputElement).value.trim());
  // The invitation is dead now, and a chat's own browser may forget all when it is closed.
  if (hasNewLink && isSeatAtRisk(current())) {
    showOwnLink();
  }
}

/**
 * @param {Loaded} state
 * @returns {Choice[]}
 */
function whileWaiting(state) {
  if (isInvited(state)) {
    const decline = afterConfirming("decline", "ask_decline", () => post("decline"));
    return [{ id: "join", isPrimary: true, run: joinByName }, decline];
  }
  if (state.game.awaiting.length === 0) {
    return aborts(state);
  }
  return [afterConfirming("withdraw", "ask_withdraw", () => post("abort", unlessChanged()))];
}

/**
 * The winner of the lot sits as White until they have chosen.
 * @param {Color} color
 * @returns {Prompt[]}
 */
function colorPrompts(color) {
  /** @type {Choice[]} */
  const choices = [
    { id: "play_white", run: () => post("color", { body: { color: "white" } }) },
    { id: "play_black", run: () => post("color", { body: { color: "black" } }) },
  ];
  return color === "white" ? [{ text: word("choose_color"), choices }] : [];
}

/**
 * @param {Loaded} state
 * @param {Color} color
 * @returns {Prompt[]}
 */
function resumePrompts(state, color) {
  const history = historyOf(state);
  if (state.game.status !== "adjourned" || history.justMade(color, "ready_to_resume")) {
    return [];
  }
  const isOpponentReady = history.justMade(opposite(color), "ready_to_resume") !== undefined;
  const sentences = [word(isOpponentReady ? "resume_at_once" : "resume_when_ready")];
  if (state.game.clock && !isOpponentReady) {
    sentences.push(word("resume_warning"));
  }
  /** @type {Choice} */
  const resume = { id: "resume", isPrimary: true, run: () => post("adjournment/resume") };
  return [{ text: sentences.join(" "), choices: [resume] }];
}

/**
 * @param {Loaded} state
 * @param {Color} color
 */
function offers(state, color) {
  const { game } = state;
  const history = historyOf(state);
  const isActive = game.status === "active";
  /** @type {Choice[]} */
  const choices = [];

  const isLateEnough = moveNumberOf(game.fen) >= Math.max(2, game.rules.draw_from_move ?? 0);
  if (isLateEnough && !game.offers.draw && !history.justMade(color, "draw_offered")) {
    choices.push({ id: "offer_draw", run: () => post("draw/offer") });
  }
  const hasOwnMove = history.moves.slice(-2).some((move) => move.color === color);
  if (isActive && game.rules.takebacks && hasOwnMove && !game.offers.takeback) {
    choices.push({ id: "take_back", run: () => post("takeback/offer") });
  }
  if (isActive && !game.offers.adjournment) {
    choices.push(afterAsking("adjourn", adjournmentDialog));
  }
  return choices;
}

/** @returns {Dialog} */
function adjournmentDialog() {
  const date = dateField(word("resume_by"), LONGEST_ADJOURNMENT_MS);
  const run = () => post("adjournment/offer", { body: { resume_at: date.instant() } });
  return { heading: word("ask_adjourn"), field: date.element, answer: { label: word("offer"), run } };
}

/**
 * @param {Loaded} state
 * @param {Color} color
 * @returns {Choice[]}
 */
function leave({ game }, color) {
  const dial = game.clock?.[color];
  if (dial?.on_leave) {
    return [{ id: "end_leave", run: () => post("leave/end") }];
  }
  return dial && dial.leave_ms > 0 ? [afterAsking("go_on_leave", () => leaveDialog(dial.leave_ms))] : [];
}

/**
 * @param {number} allowance
 * @returns {Dialog}
 */
function leaveDialog(allowance) {
  const date = dateField(word("leave_until"), allowance);
  const run = () => post("leave/start", { body: { until: date.instant() } });
  const heading = word("ask_leave", { time: clockReading(allowance) });
  return { heading, field: date.element, answer: { label: word("go_on_leave"), run } };
}

/** @param {Loaded} state */
function aborts(state) {
  const { status, rules } = state.game;
  const isEarly = ["waiting", "choosing_color", "active"].includes(status) && historyOf(state).haveMoved.size < 2;
  return isEarly && !rules.strict ? [abort()] : [];
}

function abort() {
  return afterConfirming("abort", "ask_abort", () => post("abort"));
}

/**
 * @param {string} route
 * @param {Options} options
 */
function post(route, options = {}) {
  return whileBusy(() => act(route, options));
}

/**
 * @param {WordId} id
 * @param {WordId} heading
 * @param {() => unknown} run
 */
function afterConfirming(id, heading, run) {
  return afterAsking(id, () => ({ heading: word(heading), answer: { label: word(id), run } }));
}

/**
 * A choice that opens a dialog, which stays for only as long as the choice is there to make.
 * @param {WordId} id
 * @param {() => Dialog} describe
 * @returns {Choice}
 */
function afterAsking(id, describe) {
  /** @param {Loaded} state */
  const isOffered = (state) => actionPrompts(state).some(({ choices }) => choices.some((choice) => choice.id === id));
  const run = () => {
    const dialog = describe();
    change({ question: (state) => (isOffered(state) ? dialog : undefined) });
  };
  return { id, run };
}
