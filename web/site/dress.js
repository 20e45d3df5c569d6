// The game's own words and colours, for the page round it. `src/shell/skin.rs` is the other end.

import english from "../../assets/lang/en.ftl";

/**
 * @typedef {object} Dress
 * @property {string} title
 * @property {string} description
 * @property {string} language
 * @property {[name: string, color: string][]} colors
 * @property {Record<string, string>} words
 */

/** The messages of `assets/lang/`, by their ids. They are English until the game has started. */
let words = english;

/**
 
 * @param {string} id
 * @param {Record<string, string | number>} values
 */
export function said(id, values = {}) {
  const language = document.documentElement.lang;
  return (words[id] ?? id).replace(/\{\$(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
}

/**
 * @param {string} json
 * @param {Uint8Array} japanese This font is inside the game, so that it is downloaded only once.
 */
export function dressPage(json, japanese) {
  if (words === english) document.fonts.add(new FontFace("Seaglow Japanese", japanese.slice()));
  const { title, description, language, colors, ...dress } = /** @type {Dress} */ (JSON.parse(json));
  words = dress.words;
  [document.title, document.documentElement.lang] = [title, language];
  document.querySelector("meta[name=description]")?.setAttribute("content", description);
  for (const [name, color] of colors) document.documentElement.style.setProperty(`--${name}`, color);
  for (const element of document.querySelectorAll("[data-words], [data-label], [data-empty-words]")) {
    const { words, label, emptyWords } = /** @type {HTMLElement} */ (element).dataset;
    if (words) element.textContent = said(words);
    if (label) element.ariaLabel = said(label);
    if (emptyWords) element.setAttribute("data-empty", said(emptyWords));
  }
}
