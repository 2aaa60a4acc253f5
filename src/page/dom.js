// Small helpers for the document. Text only ever goes in as text.

/**
 * The element that the page's HTML has under this id.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${type.name} with the id ${id}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that a screen reader doesn't repeat it and a selection survives.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * @param {HTMLElement} element
 * @param {string[]} texts
 */
export function setParagraphs(element, texts) {
  if (element.textContent !== texts.join("")) {
    element.replaceChildren(...texts.map((text) => create("p", {}, text)));
  }
}

/** @type {WeakMap<HTMLElement, number>} */
const settling = new WeakMap();

/**
 * Has the controls in this element ignore the pointer for a moment, after they have changed under it.
 * A tap that was meant for what stood there before then does nothing.
 * @param {HTMLElement} element
 */
export function letSettle(element, milliseconds = 500) {
  element.classList.add("settling");
  clearTimeout(settling.get(element));
  const timer = setTimeout(() => element.classList.remove("settling"), milliseconds);
  settling.set(element, timer);
}
