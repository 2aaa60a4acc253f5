// Drawing a game's page from its state.

import { actionPrompts } from "./actions.js";
import { Board } from "./board.js";
import { Choices } from "./choices.js";
import { closeDialog, DOUBLE_TAP_MS, openDialog } from "./dialog.js";
import { byId, create, letSettle, setParagraphs, setText } from "./dom.js";
import { opposite, piecesOf, turnOf } from "./fen.js";
import { scoreOf } from "./headline.js";
import { historyOf } from "./history.js";
import { offerPrompts } from "./offers.js";
import { savingPrompts } from "./own-link.js";
import { PlayerBar } from "./players.js";
import { premovePrompts, premoveSquares } from "./premoves.js";
import { nextGamePrompts, rematchOfferPrompts } from "./rematch.js";
import { showScoresheet } from "./scoresheet.js";
import { isMoving, movable, selected, targets } from "./selection.js";
import { showSharing } from "./sharing.js";
import { areColorsSettled, colorOf, hasBegun, hasTheMove, isBusy, isInvited, mayPremove } from "./standing.js";
import { change, isLoaded } from "./state.js";
import { headline, linkTrouble, players, remarks, terms, title } from "./status.js";
import { isInThePast, shownPly } from "./stepping.js";
import { word } from "./words.js";

/** @import { Loaded, Question, State } from "./state.js" */

const ANNOUNCEMENTS_KEPT = 20;

export const board = new Board(byId("board", HTMLElement));
const topBar = new PlayerBar("top");
const bottomBar = new PlayerBar("bottom");
const offers = new Choices(byId("offers", HTMLElement), document.body);
const choices = new Choices(byId("choices", HTMLElement), byId("choices", HTMLElement));

/** @type {Question | undefined} */
let shownQuestion;

/**
 * @param {State} state
 * @param {State} previous For what moves, scrolls or is announced.
 */
export function show(state, previous) {
  byId("loading", HTMLElement).hidden = isLoaded(state) || state.missing !== undefined;
  byId("game", HTMLElement).hidden = !isLoaded(state) || state.missing !== undefined;
  byId("missing", HTMLElement).hidden = state.missing === undefined;
  showQuestion(state);
  if (state.missing) {
    showMissing(state);
  } else if (isLoaded(state)) {
    showGame(state, previous);
  }
}

/** @param {State} state */
function showMissing(state) {
  const absence = isLoaded(state) || state.seat?.usedAt ? "deleted" : "wrong_link";
  const secrecy = state.isLinkRefused ? "locked" : "hidden";
  const cause = state.missing === "hidden" ? secrecy : absence;
  setText(byId("missing-heading", HTMLElement), word(cause));
  setText(byId("missing-explanation", HTMLElement), word(`${cause}_explanation`));
  setText(byId("terms", HTMLElement), "");
  document.title = `${word(cause)} · skak`;
}

/** @param {State} state */
function showQuestion(state) {
  const dialog = isLoaded(state) && !state.missing ? state.question?.(state) : undefined;
  if (!dialog) {
    closeDialog();
  } else if (state.question !== shownQuestion) {
    openDialog(dialog, () => {
      change({ question: undefined });
      // The second tap of a double tap would reach the board.
      letSettle(board.element, DOUBLE_TAP_MS);
    });
  }
  shownQuestion = dialog && state.question;
}

/**
 * @param {Loaded} state
 * @param {State} previous
 */
function showGame(state, previous) {
  const { game, turn } = state;
  byId("game", HTMLElement).classList.toggle("before-play", !hasBegun(state) || !areColorsSettled(state));
  showBoard(state, previous);
  showStatus(state);
  showForms(state);
  showSteps(state);

  offers.show([...offerPrompts(state), ...rematchOfferPrompts(state)], isBusy(state));
  const prompts = [...savingPrompts(state), ...actionPrompts(state), ...nextGamePrompts(state)];
  choices.show([...prompts, ...premovePrompts(state)], isBusy(state));

  showScoresheet(state, turn.number === previous.turn.number && turn.pastPly !== previous.turn.pastPly);
  const opening = isInThePast(state) ? null : game.opening;
  setText(byId("opening", HTMLElement), opening ? `${opening.eco} ${opening.name}` : "");
  showSharing(state, orientationOf(state));
  announce(state, previous);
}

/**
 * The seat at the bottom.
 * @param {Loaded} state
 */
function orientationOf(state) {
  const own = colorOf(state) ?? "white";
  return state.isFlipped ? opposite(own) : own;
}

/**
 * @param {Loaded} state
 * @param {State} previous
 */
function showBoard(state, previous) {
  const { game, turn } = state;
  const sent = game.status === "active" && isMoving(state) ? turn.sent?.move : undefined;
  const last = isInThePast(state) ? historyOf(state).moves[shownPly(state) - 1] : (sent ?? game.last_move);
  const fen = last?.fen ?? game.initial_fen;
  const isCheck = last ? /[+#]$/.test(last.san) : game.ply === 0 && game.check;
  const kings = [...piecesOf(fen)].filter(([, piece]) => piece.kind === "king" && piece.color === turnOf(fen));

  const from = selected(state);
  const present = {
    movable: movable(state),
    selected: from ? [from] : [],
    target: targets(state),
    premove: premoveSquares(state),
    touched: game.touched,
  };
  const isNew = board.fen !== fen;
  board.show(fen, areColorsSettled(state) ? orientationOf(state) : "white", {
    last: last ? [last.from, last.to] : [],
    check: isCheck ? kings.map(([square]) => square) : [],
    ...(isInThePast(state) ? {} : present),
  });
  board.element.classList.toggle("undrawn", !areColorsSettled(state));
  if (isNew && game.last_move && previous.game && game.ply > previous.game.ply) {
    board.slide(game.last_move);
  }

  topBar.show(state, opposite(orientationOf(state)));
  bottomBar.show(state, orientationOf(state));
}

/** @param {Loaded} state */
export function showClocks(state) {
  topBar.tick(state, opposite(orientationOf(state)));
  bottomBar.tick(state, orientationOf(state));
}

/** @param {Loaded} state */
export function showStatus(state) {
  const { game, refusal } = state;
  // Other words while stepping back must not move the list that is being read.
  const summary = byId("summary", HTMLElement);
  summary.style.height = isInThePast(state) ? `${summary.getBoundingClientRect().height}px` : "";

  document.title = title(state);
  setText(byId("players", HTMLElement), players(state));
  setText(byId("terms", HTMLElement), terms(state));
  setText(byId("headline", HTMLElement), headline(state));
  setText(byId("score", HTMLElement), isInThePast(state) ? "" : scoreOf(game));
  setParagraphs(byId("remarks", HTMLElement), remarks(state));
  setText(byId("link-refused", HTMLElement), linkTrouble(state));
  setText(byId("refusal", HTMLElement), refusal && game.version <= refusal.version ? refusal.text : "");
}

/** @param {Loaded} state */
function showForms(state) {
  const { game } = state;
  const color = colorOf(state);
  byId("joining", HTMLElement).hidden = !isInvited(state);
  byId("name", HTMLInputElement).placeholder = (color && game[color].name) ?? word("optional");

  const isSealing = game.status === "sealing";
  byId("typing", HTMLElement).hidden = !hasTheMove(state) && !mayPremove(state);
  byId("extras", HTMLElement).hidden = isSealing;
  byId("typed", HTMLInputElement).placeholder = word(mayPremove(state) ? "premove_hint" : "move_hint");
  const onOwnTurn = isSealing ? "seal" : "move";
  setText(byId("send", HTMLElement), word(mayPremove(state) ? "premove" : onOwnTurn));
}

/** @param {Loaded} state */
function showSteps(state) {
  const isAtStart = shownPly(state) === 0;
  const isAtEnd = !isInThePast(state);
  // A disabled button would drop the keyboard's focus.
  for (const [id, isIdle] of Object.entries({ first: isAtStart, previous: isAtStart, next: isAtEnd, last: isAtEnd })) {
    byId(id, HTMLButtonElement).setAttribute("aria-disabled", String(isIdle));
  }
  const back = byId("back-to-game", HTMLElement);
  const isClockRunning = state.role !== undefined && state.game.clock?.running === state.role;
  back.hidden = isAtEnd || state.game.status === "finished";
  back.classList.toggle("primary", isClockRunning);
  setText(back, word(isClockRunning ? "back_to_clock" : "back_to_game"));
  setText(byId("stepped-to", HTMLElement), isAtEnd ? "" : headline(state));
}

/**
 * For a screen reader.
 * @param {Loaded} state
 * @param {State} previous
 */
function announce({ events }, previous) {
  if (!previous.game || events === previous.events) {
    return;
  }
  const log = byId("announcements", HTMLElement);
  const known = historyOf(previous).version;
  for (const { text, note } of events.filter(({ version }) => version > known)) {
    log.append(create("p", {}, note ? `${text} ${note}` : text));
  }
  while (log.children.length > ANNOUNCEMENTS_KEPT) {
    log.firstElementChild?.remove();
  }
}
