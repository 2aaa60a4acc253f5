// What the player has to answer or may claim. It is kept in sight, however small the window.

import { claimNow } from "./claims.js";
import { act, unlessChanged, whileBusy } from "./sending.js";
import { colorOf } from "./standing.js";
import { dateAndTime } from "./time.js";
import { word } from "./words.js";

/** @import { Choice, Prompt } from "./choices.js" */
/** @import { Loaded } from "./state.js" */

export const OFFER_KINDS = /** @type {const} */ (["draw", "takeback", "adjournment"]);

/**
 * The kinds of offer that the opponent has made, and that can be answered now.
 * @param {Loaded} state
 */
export function offersToAnswer(state) {
  const { offers, status } = state.game;
  const color = colorOf(state);
  return OFFER_KINDS.filter((kind) => {
    const isOpponents = color !== undefined && offers[kind] !== null && offers[kind].by !== color;
    return isOpponents && (kind === "draw" ? status !== "finished" : status === "active");
  });
}

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function offerPrompts(state) {
  const prompts = offersToAnswer(state).map((kind) => {
    const resumeAt = state.game.offers[kind]?.resume_at;
    /** @type {Choice[]} */
    const choices = [
      { id: `accept_${kind}`, isPrimary: true, run: () => whileBusy(() => act(`${kind}/accept`, unlessChanged())) },
      { id: `decline_${kind}`, run: () => whileBusy(() => act(`${kind}/decline`, {})) },
    ];
    return { text: word(`opponent_offers_${kind}`, { date: resumeAt ? dateAndTime(resumeAt) : "" }), choices };
  });
  return [...prompts, ...claimPrompts(state)];
}

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
function claimPrompts(state) {
  const reason = colorOf(state) && claimNow(state);
  if (!reason) {
    return [];
  }
  const run = () => whileBusy(() => act("draw/claim", { body: { reason, expected_fen: state.game.fen } }));
  return [{ text: word(`can_claim_${reason}`), choices: [{ id: "claim_draw", isPrimary: true, run }] }];
}
