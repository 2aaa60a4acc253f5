// A link that the reader can copy, or hand to the device's own sharing.

import { create, setText } from "./dom.js";
import { word } from "./words.js";

const COPIED_MS = 2000;

/**
 * @param {string} id The field's.
 * @param {string} label
 * @param {string} link
 */
export function linkField(id, label, link) {
  const input = create("input", { id, value: link, readOnly: true, onfocus: () => input.select() });
  const copy = create("button", { type: "button", onclick: () => copyFrom(input, copy) }, word("copy"));
  copy.setAttribute("aria-live", "polite");
  const row = create("div", { className: "row" }, input, copy);
  if (navigator.share) {
    // It fails when the reader closes the device's sheet.
    const onclick = () => navigator.share({ url: link }).catch(() => {});
    row.append(create("button", { type: "button", onclick }, word("share")));
  }
  return create("div", { className: "field" }, create("label", { htmlFor: id }, label), row);
}

/**
 * @param {HTMLInputElement} input
 * @param {HTMLButtonElement} button
 */
async function copyFrom(input, button) {
  try {
    await navigator.clipboard.writeText(input.value);
    setText(button, word("copied"));
  } catch {
    // A page that is served over plain HTTP has no clipboard, so the reader copies it.
    input.focus();
    setText(button, word("selected"));
  }
  setTimeout(() => setText(button, word("copy")), COPIED_MS);
}
