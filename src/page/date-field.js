// A field for a time to come, which may be left blank.

import { create } from "./dom.js";
import { fieldValue, MINUTE, serviceTime } from "./time.js";

/**
 * The browser refuses what skak would.
 * @param {string} label
 * @param {number} furthest In milliseconds from now.
 */
export function dateField(label, furthest) {
  const input = create("input", { type: "datetime-local", max: fieldValue(serviceTime() + furthest) });
  const moveEarliestOn = () => {
    input.min = fieldValue(serviceTime() + 2 * MINUTE);
  };
  moveEarliestOn();
  input.addEventListener("change", moveEarliestOn);
  return {
    element: create("label", { className: "field" }, label, input),
    instant: () => (input.value ? new Date(input.value).toISOString() : null),
  };
}
