// Stops the page in a browser that is too old for it. `fallback.js` then says so.

const features = [
  "showModal" in document.createElement("dialog"),
  "toReversed" in Array.prototype,
  CSS.supports("container-type: inline-size"),
  CSS.supports("selector(:has(a))"),
];

if (features.includes(false)) {
  throw new Error("This browser is too old for the page");
}
