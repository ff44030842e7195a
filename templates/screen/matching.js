// What can be found, and how well it fits what was typed.
import { HEADINGS, all } from "./dom.js";

/**
 * @typedef {object} Findable An entry, a passage of a chapter, or a name from another book.
 * @property {HTMLElement} element What a link to it leads to.
 * @property {HTMLElement[]} blocks All that holds its words.
 * @property {boolean} isEntry
 * @property {string} name
 * @property {string} text
 * @property {{name: string, text: string}} [folded] Made when it is first searched.
 */

/** From the best fit. */
export const FIT = { exactName: 0, startOfName: 1, inName: 2, phrase: 3, words: 4, none: 5 };

/** Case, accents, and the sort of quote, dash or space make no difference. @param {string} text */
export function fold(text) {
  return text
    .normalize("NFD")
    .replace(/[\p{M}\u202f\u2066\u2069]/gu, "")
    .replace(/[’‘‚‹›『』]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/\s/g, " ")
    .toLowerCase()
    .replace(/ς/g, "σ");
}

/** @param {string} typed */
export function wordsOf(typed) {
  return fold(typed).split(" ").filter(Boolean);
}

/** Only the first printing of an entry has an id. @returns {Findable[]} */
export function findables() {
  const entries = all(".entry[id]").map((entry) => findable(entry, [entry], true));

  const passages = [];
  for (const chapter of all("section.chapter")) {
    /** @type {[HTMLElement, HTMLElement[]][]} */
    const parts = [[chapter, []]];
    for (const block of all(":scope > :is(h2, .story)", chapter)) {
      if (block.id) parts.push([block, []]);
      parts[parts.length - 1][1].push(block);
    }
    passages.push(...parts.map(([start, blocks]) => findable(start, blocks, false)));
  }
  const names = all(".elsewhere li[id]").map((name) => findable(name, [name], false));
  return [...entries, ...names, ...passages];
}

/** @param {HTMLElement} element @param {HTMLElement[]} blocks @param {boolean} isEntry */
function findable(element, blocks, isEntry) {
  const title = element.matches(HEADINGS) ? element : element.querySelector(`${HEADINGS}, b`);
  const text = blocks.map((block) => block.textContent).join(" ");
  return { element, blocks, isEntry, name: title?.textContent ?? "", text };
}

/** @param {Findable} thing @param {string[]} words */
export function fitOf(thing, words) {
  if (!words.length) return FIT.words;

  const { name, text } = (thing.folded ??= { name: fold(thing.name), text: fold(thing.text) });
  const phrase = words.join(" ");
  if (!words.every((word) => text.includes(word))) return FIT.none;
  if (name === phrase || name === `[${phrase}]`) return FIT.exactName;
  if (name.startsWith(phrase)) return FIT.startOfName;
  if (words.every((word) => name.includes(word))) return FIT.inName;
  return text.includes(phrase) ? FIT.phrase : FIT.words;
}

/**
 * Where the words stand in a text, in order and without overlap.
 * @param {string} text
 * @param {string[]} words
 */
export function stretchesOf(text, words) {
  // Folding may change a text's length, so each folded letter notes where it came from.
  let [folded, offset] = [fold(text), 0];
  /** @type {number[]} */
  const origins = [];
  if (!words.some((word) => folded.includes(word))) return [];
  folded = "";
  for (const letter of text) {
    folded += letter < "\x80" && letter > " " ? letter.toLowerCase() : fold(letter);
    while (origins.length < folded.length) origins.push(offset);
    offset += letter.length;
  }
  origins.push(offset);

  /** @type {[start: number, end: number][]} */
  const stretches = [];
  for (let at = 0; at < folded.length; at++) {
    const word = words.find((word) => folded.startsWith(word, at));
    if (!word) continue;
    stretches.push([origins[at], origins[at + word.length]]);
    at += word.length - 1;
  }
  return stretches;
}
