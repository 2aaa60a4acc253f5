// The links that lead away from the page: the friend's, the spectators', and the downloads.

import { address, open } from "./api.js";
import { byId, create } from "./dom.js";
import { writeLink } from "./link.js";
import { linkField } from "./link-field.js";
import { refuse } from "./sending.js";
import { isInvited } from "./standing.js";
import { change, current } from "./state.js";
import { word } from "./words.js";

/** @import { WordId } from "skak-words" */
/** @import { Loaded } from "./state.js" */
/** @import { Color } from "./types.js" */

/**
 * @param {Loaded} state
 * @param {Color} orientation
 */
export function showSharing(state, orientation) {
  const { id, game, seat, role } = state;
  setDownload("pgn", id, "pgn?include=opening");
  setDownload("gif", id, `game.gif?orientation=${orientation}`);

  const friend = role && game.awaiting.length > 0 ? seat?.friend : undefined;
  showLink("friend", "friend_link", friend && writeLink({ id, token: friend }));
  const isOpen = game.visibility === "link" || (game.visibility === "when_finished" && game.status === "finished");
  showLink("watch", "watch_link", isOpen ? writeLink({ id }) : undefined);
  byId("seat", HTMLElement).hidden = !role || isInvited(state);
}

/**
 * @param {"friend" | "watch"} name
 * @param {WordId} label
 * @param {string | undefined} link
 */
function showLink(name, label, link) {
  const place = byId(name, HTMLElement);
  place.hidden = !link;
  if (place.querySelector("input")?.value !== link) {
    place.replaceChildren(link ? linkField(`${name}-link`, word(label), link) : "");
  }
}

/**
 * @param {"pgn" | "gif"} format
 * @param {string} id
 * @param {string} route
 */
function setDownload(format, id, route) {
  const anchor = byId(format, HTMLAnchorElement);
  anchor.href = address(`v1/games/${id}/${route}`);
  anchor.download = `skak-${id}.${format}`;
  anchor.onclick = (event) => download(anchor, event);
}

/**
 * A link can't send a token, and without one the file would lack its notes, or be refused.
 * @param {HTMLAnchorElement} anchor
 * @param {Event} click
 */
async function download(anchor, click) {
  const token = current().seat?.token;
  if (!token) {
    return;
  }
  click.preventDefault();
  change({ refusal: undefined });
  try {
    const response = await open("GET", anchor.href, { token });
    create("a", { href: URL.createObjectURL(await response.blob()), download: anchor.download }).click();
  } catch {
    refuse(word("try_again"));
  }
}
