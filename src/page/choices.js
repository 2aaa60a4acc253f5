// Drawing the player's choices as buttons.

import { byId, create, letSettle } from "./dom.js";
import { word } from "./words.js";

/** @import { WordId } from "skak-words" */

/**
 * @typedef {object} Choice
 * @property {WordId} id Of its label, and unique among the choices that are shown.
 * @property {() => unknown} run
 * @property {boolean} [isPrimary]
 * @property {boolean} [isLocal] It can be made while another choice is on its way to skak.
 */

/**
 * @typedef {object} Prompt
 * @property {string} [text]
 * @property {Choice[]} choices
 */

export class Choices {
  /** @type {Choice[]} */
  #available = [];
  #drawn = "[]";
  #element;
  #surroundings;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} surroundings All that may come under a finger when these choices change.
   */
  constructor(element, surroundings) {
    this.#element = element;
    this.#surroundings = surroundings;
  }

  /**
   * @param {Prompt[]} prompts
   * @param {boolean} isBusy
   */
  show(prompts, isBusy) {
    const shown = prompts.filter(({ text, choices }) => text || choices.length > 0);
    this.#available = shown.flatMap(({ choices }) => choices).filter(({ isLocal }) => isLocal || !isBusy);

    // Buttons are replaced only if they differ, so that a move doesn't take one from under a finger.
    const description = JSON.stringify(shown);
    if (description !== this.#drawn) {
      this.#drawn = description;
      this.#draw(shown);
    }
    // A disabled button would drop the keyboard's focus.
    for (const button of this.#element.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", String(!this.#find(button.value)));
    }
  }

  /** @param {string} id */
  #find(id) {
    return this.#available.find((choice) => choice.id === id);
  }

  /** @param {Prompt[]} prompts */
  #draw(prompts) {
    const buttons = () => [...this.#element.querySelectorAll("button")];
    const focused = buttons().find((button) => button === document.activeElement);
    this.#element.replaceChildren(...prompts.map((prompt) => this.#drawPrompt(prompt)));
    letSettle(this.#surroundings);
    if (focused) {
      const same = buttons().find(({ value }) => value === focused.value);
      (same ?? byId("headline", HTMLElement)).focus({ preventScroll: true });
    }
  }

  /** @param {Prompt} prompt */
  #drawPrompt({ text, choices }) {
    const buttons = create("div", { className: "buttons" });
    for (const { id, isPrimary } of choices) {
      const onclick = () => this.#find(id)?.run();
      buttons.append(create("button", { className: isPrimary ? "primary" : "", value: id, onclick }, word(id)));
    }
    return text ? create("div", { className: "prompt" }, create("p", {}, text), buttons) : buttons;
  }
}
