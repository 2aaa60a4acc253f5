// The games in which this browser has a seat, with whose move it is.

import { asNothing, asRefusal, Refusal, request } from "./api.js";
import { untilAnswered } from "./connection.js";
import { openDialog } from "./dialog.js";
import { byId, create, letSettle } from "./dom.js";
import { opposite } from "./fen.js";
import { forgettingDialog } from "./forgetting.js";
import { controlOf, headlineOf } from "./headline.js";
import { writeLink } from "./link.js";
import { allSeats, forget, latest, remember } from "./seats.js";
import { dateAndTime } from "./time.js";
import { word } from "./words.js";

/** @import { Seat } from "./seats.js" */
/** @import { PlainGame, Rematch, Role } from "./types.js" */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} status
 * @property {string} [details]
 * @property {(typeof ORDER)[number]} standing
 */

const ORDER = /** @type {const} */ (["due", "ongoing", "over"]);

/**
 * What skak last said of each seat's game, by token.
 * @type {Map<string, Entry>}
 */
const entries = new Map();
let drawn = "";
let isReading = false;

/** @param {boolean} withFinished Whether games that were over are read again too. */
export async function refreshList(withFinished) {
  showList();
  if (isReading) {
    return;
  }
  isReading = true;
  const seats = allSeats().filter(({ token }) => withFinished || entries.get(token)?.standing !== "over");
  await Promise.all(seats.map(async (seat) => entries.set(seat.token, await readEntry(seat))));
  isReading = false;
  showList();
}

/**
 * @param {Seat} seat
 * @returns {Promise<Entry>}
 */
async function readEntry({ id, token, joining }) {
  /** @type {() => Promise<[PlainGame, { seat: Role }]>} */
  const read = () =>
    Promise.all([request("GET", `v1/games/${id}`, { token }), request("GET", `v1/games/${id}/seat`, { token })]);
  const reply = await untilAnswered(read).catch(asRefusal);
  if (!(reply instanceof Refusal)) {
    const [game, { seat: role }] = reply;
    const entry = describe(game, role);
    const isOffered = await isRematchOffered(game, role, token);
    return isOffered ? { ...entry, status: word("opponent_offers_rematch"), standing: "due" } : entry;
  }
  const name = word("a_game");
  if (joining) {
    // The game's own page finishes that.
    return { name, status: word("you_are_invited"), standing: "due" };
  }
  if (reply.isOfCredential) {
    return { name, status: word("seat_lost"), standing: "over" };
  }
  const isDeleted = reply.code === "game_not_found";
  return { name, status: isDeleted ? word("deleted") : reply.message, standing: isDeleted ? "over" : "ongoing" };
}

/**
 * @param {PlainGame} game
 * @param {Role} role
 * @param {string} token
 */
async function isRematchOffered({ id, status }, role, token) {
  if (status !== "finished") {
    return false;
  }
  /** @type {Rematch | null | undefined} */
  const rematch = await request("GET", `v1/games/${id}/rematch?wait=0s`, { token }).catch(asNothing);
  return rematch?.game.awaiting.some((color) => opposite(color) === role) ?? false;
}

/**
 * @param {PlainGame} game
 * @param {Role} role
 * @returns {Entry}
 */
function describe(game, role) {
  const opponent = role === "arbiter" ? null : game[opposite(role)].name;
  const isOffered = Object.values(game.offers).some((offer) => offer && offer.by !== role && role !== "arbiter");
  const isAwaited =
    game.awaiting.some((color) => color === role) ||
    (game.status === "choosing_color" && role === "white") ||
    ((game.status === "active" || game.status === "sealing") && game.turn === role);

  const deadline = game.clock?.running === role && game.clock.deadline;
  const when = deadline ? word("move_by", { date: dateAndTime(deadline) }) : dateAndTime(game.updated_at);
  const ongoing = isAwaited || isOffered ? "due" : "ongoing";
  return {
    name: opponent ? word("against", { name: opponent }) : word("a_game"),
    status: isOffered && !isAwaited ? word("offer_to_answer") : headlineOf(game, role),
    details: `${controlOf(game) || word("untimed")} · ${when}`,
    standing: game.status === "finished" ? "over" : ongoing,
  };
}

function showList() {
  /** @type {Entry} */
  const unread = { name: word("a_game"), status: word("loading"), standing: "ongoing" };
  const rows = allSeats().map((seat) => ({ seat, entry: entries.get(seat.token) ?? unread }));
  rows.sort((one, other) => ORDER.indexOf(one.entry.standing) - ORDER.indexOf(other.entry.standing));

  const description = JSON.stringify(rows);
  if (description === drawn) {
    return;
  }
  drawn = description;
  const list = byId("game-list", HTMLElement);
  list.replaceChildren(...rows.map(({ seat, entry }) => drawRow(seat, entry)));
  letSettle(list);
  byId("games", HTMLElement).hidden = rows.length === 0;

  const due = rows.filter(({ entry }) => entry.standing === "due").length;
  document.title = due > 0 ? `(${due}) ${word("your_games")} · skak` : "skak";
}

/**
 * @param {Seat} seat
 * @param {Entry} entry
 */
function drawRow(seat, { name, status, details, standing }) {
  // The link has no token, so it is safe to share. The game's page takes the seat that was last used.
  const link = create("a", { href: writeLink({ id: seat.id }), onclick: () => remember(latest(seat)) });
  link.append(create("bdi", {}, name), create("span", { className: "status" }, status));
  link.append(create("small", {}, details ?? ""));

  const run = () => {
    forget(seat);
    showList();
  };
  const button = create("button", { onclick: () => openDialog(forgettingDialog(seat, run)) }, word("forget"));
  return create("li", { className: standing }, link, button);
}
