// The form that starts a game.

import { asRefusal, Refusal, randomKey } from "./api.js";
import { deliver } from "./connection.js";
import { byId, setText } from "./dom.js";
import { opposite } from "./fen.js";
import { FIRST_MOVE_WITHIN } from "./first-move.js";
import { linkTo } from "./seats.js";
import { GAME_LANGUAGE } from "./words.js";

/** @import { Color, CreatedGame, GameRequest } from "./types.js" */

/** @param {HTMLFormElement} form */
export function setUpStart(form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start(new FormData(form));
  });
  form.addEventListener("change", () => showCustomField(new FormData(form)));
  // This also comes on going back, when a browser restores the choices and the button.
  addEventListener("pageshow", () => {
    showCustomField(new FormData(form));
    byId("create", HTMLButtonElement).disabled = false;
  });
}

/**
 * Where colours are left to chance, the creator sits as White until they are drawn.
 * @param {FormData} form
 * @returns {Color}
 */
function ownSeat(form) {
  return form.get("color") === "black" ? "black" : "white";
}

/**
 * @param {FormData} form
 * @returns {GameRequest}
 */
function gameRequest(form) {
  /** @param {string} name */
  const entered = (name) => String(form.get(name) ?? "").trim();
  const control = entered("time") === "other" ? entered("custom") : entered("time");
  const isCorrespondence = control === "3d/move";
  return {
    [ownSeat(form)]: { name: entered("name") || null },
    invite: opposite(ownSeat(form)),
    colors: entered("color") === "random" ? "random" : "as_given",
    variant: entered("chess960") ? "chess960" : "standard",
    language: /** @type {GameRequest["language"]} */ (GAME_LANGUAGE),
    time_control: control || null,
    first_move_within: control ? FIRST_MOVE_WITHIN : null,
    lag_allowance: control && !isCorrespondence ? "500ms" : null,
    leave: isCorrespondence ? "14d" : null,
    expires_in: "7d",
    rules: { takebacks: entered("takebacks") !== "", rematch: true },
  };
}

/** @param {FormData} form */
async function start(form) {
  // It stays disabled while the game's page loads, or a second press would make a second game.
  const button = byId("create", HTMLButtonElement);
  button.disabled = true;
  setText(byId("refusal", HTMLElement), "");

  /** @type {Promise<CreatedGame>} */
  const creating = deliver("v1/games", randomKey(), { body: gameRequest(form) });
  const reply = await creating.catch(asRefusal);
  if (reply instanceof Refusal) {
    setText(byId("refusal", HTMLElement), reply.message);
    button.disabled = false;
    return;
  }
  const { game, tokens } = reply;
  const seat = { id: game.id, token: tokens[ownSeat(form)], friend: tokens[opposite(ownSeat(form))] };
  location.assign(linkTo(seat));
}

/** @param {FormData} form */
function showCustomField(form) {
  const isOther = form.get("time") === "other";
  byId("custom-field", HTMLElement).hidden = !isOther;
  byId("custom", HTMLInputElement).required = isOther;
}
