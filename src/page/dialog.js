// Drawing a question that the reader answers before anything is done.

import { byId, create, letSettle } from "./dom.js";
import { word } from "./words.js";

/**
 * @typedef {object} Answer
 * @property {string} label
 * @property {() => unknown} run
 * @property {Node} [icon]
 */

/**
 * @typedef {object} Dialog
 * @property {string} heading
 * @property {string} [text]
 * @property {Node} [field]
 * @property {Answer[]} [options] Answers of equal standing.
 * @property {Answer} [answer] The one that Enter in a field gives.
 * @property {string} [dismissal] What the button that only closes it reads.
 */

/** Long enough for a double tap, and short enough for a promotion in time trouble. */
export const DOUBLE_TAP_MS = 300;

/**
 * @param {Dialog} dialog
 * @param {() => void} onClose Called before any answer is run.
 */
export function openDialog({ heading, text, field, options, answer, dismissal }, onClose = closeDialog) {
  /** @param {Answer} chosen */
  const choose = (chosen) => {
    onClose();
    chosen.run();
  };
  const form = create("form", {}, create("h2", { id: "question" }, heading));
  if (text) {
    form.append(create("p", {}, text));
  }
  if (field) {
    form.append(field);
  }
  if (options) {
    const buttons = options.map((option) => drawButton(option.label, () => choose(option), option.icon));
    form.append(create("div", { className: "answers" }, ...buttons));
  }

  const buttons = create("div", { className: "buttons" }, drawButton(dismissal ?? word("cancel"), onClose));
  if (answer) {
    buttons.append(create("button", { className: "primary" }, answer.label));
  }
  form.append(buttons);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (answer) {
      choose(answer);
    }
  });

  const element = byId("dialog", HTMLDialogElement);
  // Escape closes it too. The event comes late, when another question may have opened it again.
  element.onclose = () => element.open || onClose();
  element.replaceChildren(form);
  if (!element.open) {
    element.showModal();
  }
  letSettle(document.body, DOUBLE_TAP_MS);
}

export function closeDialog() {
  const element = byId("dialog", HTMLDialogElement);
  element.onclose = null;
  if (element.open) {
    element.close();
    letSettle(document.body);
  }
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Node} [icon]
 */
function drawButton(label, onclick, icon) {
  return create("button", { type: "button", onclick }, icon ?? "", label);
}
