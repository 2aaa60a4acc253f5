// The page's own words, which skak serves with it in the reader's language.

/** @import { WordId } from "skak-words" */

/** @type {{ words: Record<WordId, string>, letters: Record<string, string>, canStart: boolean }} */
const served = JSON.parse(document.body.dataset.served ?? "");

export const LANGUAGE = document.documentElement.lang;

/** Whether a game can be created with no API key. */
export const CAN_START = served.canStart;

/** The page's language, if skak reads moves in it. */
export const GAME_LANGUAGE = LANGUAGE in served.letters ? LANGUAGE : "en";

/** For dates, with the browser's region where that fits. */
export const LOCALE = navigator.languages.find((tag) => languageOf(tag) === LANGUAGE) ?? LANGUAGE;

/**
 * @param {WordId} id
 * @param {Record<string, string | number>} values
 */
export function word(id, values = {}) {
  return served.words[id].replace(/\{\$(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * The language that the reader sees and types moves in. It is their own, since R is a rook to some and a king to others.
 * @param {{ language: string }} game
 */
export function moveLanguage(game) {
  return languageOf(navigator.language) === game.language ? game.language : GAME_LANGUAGE;
}

/**
 * @param {string} san
 * @param {{ language: string }} game
 */
export function spelled(san, game) {
  const letters = served.letters[moveLanguage(game)]?.split(" ");
  return san.replace(/[KQRBN]/g, (letter) => letters?.["KQRBN".indexOf(letter)] ?? letter);
}

/** @param {string} tag */
function languageOf(tag) {
  return tag.split("-")[0];
}
