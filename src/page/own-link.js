// The player's own link: their way back on another device, or in a browser that has forgotten them.

import { address } from "./api.js";
import { forgettingDialog } from "./forgetting.js";
import { historyOf } from "./history.js";
import { writeLink } from "./link.js";
import { linkField } from "./link-field.js";
import { forgetSeat, keepSeat } from "./own-seat.js";
import { colorOf, isInvited, isSlow } from "./standing.js";
import { change, current } from "./state.js";
import { word } from "./words.js";

/** @import { Prompt } from "./choices.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Seat } from "./seats.js" */
/** @import { Loaded } from "./state.js" */

/**
 * Whether the browser may well forget the seat before the game is over.
 * @param {Loaded} state
 */
export function isSeatAtRisk(state) {
  return isSlow(state) || !state.isRemembered;
}

/**
 * @param {Loaded} state
 * @returns {Prompt[]}
 */
export function savingPrompts(state) {
  const { game, seat } = state;
  // An invitation's link dies as it is used, so it is no good to save.
  const isPlaying = colorOf(state) !== undefined && game.status !== "finished" && !isInvited(state);
  // Even a fast game may wait for days, until both have come.
  const mayWait = game.invite !== null && game.rematch_of === null && historyOf(state).haveMoved.size < 2;
  if (!isPlaying || seat?.isSaved || !(mayWait || isSeatAtRisk(state))) {
    return [];
  }
  return [{ text: word("save_reason"), choices: [{ id: "save_link", isLocal: true, run: showOwnLink }] }];
}

export function showOwnLink() {
  askOfSeat((seat) => ({
    heading: word("save_heading"),
    text: word("save_advice"),
    field: linkField("own-link", word("own_link"), writeLink(seat)),
    answer: { label: word("saved"), run: () => keepSeat({ isSaved: true }) },
    dismissal: word("later"),
  }));
}

export function askToForget() {
  const run = () => {
    forgetSeat();
    location.replace(address("play"));
  };
  askOfSeat((seat) => forgettingDialog(seat, run));
}

/** @param {(seat: Seat) => Dialog} describe */
function askOfSeat(describe) {
  const { seat } = current();
  const dialog = seat && describe(seat);
  change({ question: (state) => (state.seat?.token === seat?.token ? dialog : undefined) });
}
