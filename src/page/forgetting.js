// Asking before the browser forgets a seat.

import { writeLink } from "./link.js";
import { linkField } from "./link-field.js";
import { word } from "./words.js";

/** @import { Dialog } from "./dialog.js" */
/** @import { Seat } from "./seats.js" */

/**
 * @param {Seat} seat
 * @param {() => void} run
 * @returns {Dialog}
 */
export function forgettingDialog(seat, run) {
  return {
    heading: word("ask_forget"),
    text: word("forget_warning"),
    field: linkField("own-link", word("own_link"), writeLink(seat)),
    answer: { label: word("forget"), run },
  };
}
