// What the page says of the game, in words.

import { controlOf, headlineOf, scoreOf } from "./headline.js";
import { historyOf } from "./history.js";
import { sealedMove } from "./moving.js";
import { OFFER_KINDS, offersToAnswer } from "./offers.js";
import { isOwnInvitation } from "./own-seat.js";
import { isRematchOffered } from "./rematch.js";
import { areColorsSettled, colorOf, hasBegun, hasTheMove, isInvited, isOverdue, nameOf } from "./standing.js";
import { isInThePast, numbered, shownPly } from "./stepping.js";
import { dateAndTime } from "./time.js";
import { spelled, word } from "./words.js";

/** @import { Loaded } from "./state.js" */

const COLORS = /** @type {const} */ (["white", "black"]);

/** Events that change nothing else that the page shows. */
const NEWS = ["draw_declined", "takeback_declined", "adjournment_declined", "taken_back", "claim_rejected", "low_time"];
const RULINGS = [
  "warned",
  "time_added",
  "time_removed",
  "leave_added",
  "paused",
  "finished",
  "outcome_amended",
  "reopened",
];

/** @param {Loaded} state */
export function headline(state) {
  if (isInThePast(state)) {
    const move = historyOf(state).moves[shownPly(state) - 1];
    return move ? word("after_move", { move: numbered(state, move) }) : word("starting_position");
  }
  if (isOverdue(state)) {
    return word("time_is_up");
  }
  return isWithdrawn(state) ? word("invitation_withdrawn") : headlineOf(state.game, state.role);
}

/** @param {Loaded} state */
function isWithdrawn(state) {
  const { outcome, invite } = state.game;
  return outcome?.reason === "aborted" && invite !== null && !hasBegun(state);
}

/** @param {Loaded} state */
export function players(state) {
  return `${nameOf(state, "white")} – ${nameOf(state, "black")}`;
}

/**
 * The tab's title, which is all that shows of a page in the background.
 * @param {Loaded} state
 */
export function title(state) {
  return [callForAttention(state), players(state), "skak"].filter(Boolean).join(" · ");
}

/** @param {Loaded} state */
function callForAttention(state) {
  const [offer] = isRematchOffered(state) ? /** @type {const} */ (["rematch"]) : offersToAnswer(state);
  if (offer) {
    return word(`title_${offer}`);
  }
  const { game, role } = state;
  const mustChoose = game.status === "choosing_color" && role === "white";
  return hasTheMove(state) || isInvited(state) || mustChoose ? headlineOf(game, role) : scoreOf(game);
}

/**
 * The sentences under the headline.
 * @param {Loaded} state
 */
export function remarks(state) {
  const { game, role } = state;
  if (isInThePast(state)) {
    return [];
  }
  if (game.status === "finished") {
    const isTurnedAway = colorOf(state) !== undefined && !hasBegun(state);
    return isTurnedAway ? [word("never_began")] : latestNews(state);
  }
  return [
    ...(isOverdue(state) ? [word("result_unconfirmed")] : latestNews(state)),
    ...beforePlay(state),
    ...adjournment(state),
    ...dates(state),
    ...standingOffers(state),
    ...(role === "arbiter" ? [word("you_are_arbiter")] : []),
  ];
}

/** @param {Loaded} state */
function latestNews(state) {
  const event = historyOf(state).latest;
  if (event?.version !== state.game.version) {
    return [];
  }
  if (RULINGS.includes(event.type) || (event.type === "taken_back" && event.note)) {
    const sentences = event.type === "finished" ? [] : [event.text];
    return event.note ? [...sentences, word("arbiter_note", { note: event.note })] : sentences;
  }
  return NEWS.includes(event.type) && state.game.status !== "finished" ? [event.text] : [];
}

/** @param {Loaded} state */
function beforePlay(state) {
  const { game, role, isLinkRefused } = state;
  const sentences = [];
  if (isInvited(state) && isOwnInvitation()) {
    sentences.push(word("own_invitation"));
  }
  if (game.awaiting.length > 0 && !role && !isLinkRefused) {
    sentences.push(word("open_your_invitation"));
  }
  if (game.status === "waiting" && !areColorsSettled(state)) {
    sentences.push(word("colors_to_be_drawn"));
  }
  return sentences;
}

/** @param {Loaded} state */
function adjournment(state) {
  const { game } = state;
  const color = colorOf(state);
  if (game.status === "sealing" && color === game.turn) {
    return [word("how_to_seal")];
  }
  if (game.status !== "adjourned" || !color) {
    return [];
  }
  const sentences = [];
  const sealed = sealedMove(state);
  if (sealed) {
    sentences.push(word("you_sealed", { move: spelled(sealed, game) }));
  }
  if (historyOf(state).justMade(color, "ready_to_resume")) {
    sentences.push(word("you_are_ready"), ...(game.clock ? [word("resume_warning")] : []));
  }
  return sentences;
}

/** @param {Loaded} state */
function dates({ game }) {
  const sentences = [];
  if (game.resume_at) {
    sentences.push(word("resumes_by", { date: dateAndTime(game.resume_at) }));
  }
  if (game.expires_at) {
    const id = game.status === "waiting" ? "invitation_expires" : "first_move_by";
    sentences.push(word(id, { date: dateAndTime(game.expires_at) }));
  }
  for (const color of COLORS) {
    const dial = game.clock?.[color];
    if (dial?.on_leave && dial.leave_until) {
      sentences.push(word(`${color}_on_leave`, { date: dateAndTime(dial.leave_until) }));
    }
  }
  return sentences;
}

/**
 * The offers that stand and aren't the reader's to answer.
 * @param {Loaded} state
 */
function standingOffers(state) {
  const color = colorOf(state);
  return OFFER_KINDS.flatMap((kind) => {
    const by = state.game.offers[kind]?.by;
    if (!by || (color && color !== by)) {
      return [];
    }
    const event = state.events.findLast(({ type }) => type === `${kind}_offered`);
    return color ? [word(`you_offered_${kind}`)] : (event?.text ?? []);
  });
}

/**
 * Why a link that had a token only lets its reader watch.
 * @param {Loaded} state
 */
export function linkTrouble(state) {
  if (!state.isLinkRefused) {
    return "";
  }
  const { invite, awaiting } = state.game;
  return word(invite !== null && awaiting.length === 0 ? "link_used" : "link_refused");
}

/**
 * What kind of game it is, such as `5m+3s · Chess960`.
 * @param {Loaded} state
 */
export function terms(state) {
  const { game, importedTags } = state;
  const { Event, Site, Date: date } = importedTags ?? game.tags;
  // PGN writes `?` for what isn't known.
  const occasion = [Event, Site, date?.replaceAll(".??", "")].filter((tag) => tag && !/^\?+$/.test(tag));
  // A record was played elsewhere, by a clock that skak never saw.
  const pace = historyOf(state).wasOverAtFirst ? "" : controlOf(game) || word("untimed");
  const terms = [...occasion, pace, game.variant === "chess960" && "Chess960", game.rules.strict && word("strict")];
  return terms.filter(Boolean).join(" · ");
}
