// The best matches, above the filtered book. An entry that is found by its name is shown whole, and
// anything else as a line with the matching words.
import { say } from "./data.js";
import { HEADINGS, all, make } from "./dom.js";
import { FIT, fold, stretchesOf } from "./matching.js";

/**
 * @import { Findable } from "./matching.js"
 * @typedef {{thing: Findable, fit: number}} Match
 */

const AT_ONCE = 20;
const LETTERS_BEFORE = 50;
const LETTERS_IN_ALL = 170;
const LINES = `p, li, tr, pre, figcaption, .stats, ${HEADINGS}`;

export const results = make("section", { id: "results", hidden: "" });
/** Each entry that has been moved up here, with what holds its place. @type {[Element, Comment][]} */
const lifted = [];

/** @param {Match[]} matches @param {string[]} words */
export function showResults(matches, words) {
  for (const [entry, placeholder] of lifted.splice(0)) placeholder.replaceWith(entry);
  results.replaceChildren(make("h2", {}, say("search_results")));
  results.hidden = !words.length || !matches.length;
  CSS.highlights?.delete("found");
  if (results.hidden) return;

  const ranked = [...matches].sort((one, other) => one.fit - other.fit);
  for (const { thing, fit } of ranked.slice(0, AT_ONCE)) {
    results.append(thing.isEntry && fit <= FIT.inName ? lift(thing.element) : hit(thing, words));
  }
  offerMore(ranked.slice(AT_ONCE), words);
  highlight(ranked.slice(0, AT_ONCE), words);
}

/** @param {Match[]} rest @param {string[]} words */
function offerMore(rest, words) {
  if (!rest.length) return;

  const text = say("more_results", { count: rest.length });
  const more = make("button", { type: "button", class: "control" }, text);
  more.addEventListener("click", () => {
    const hits = rest.slice(0, AT_ONCE).map(({ thing }) => hit(thing, words));
    more.replaceWith(...hits);
    hits[0].querySelector("a")?.focus({ preventScroll: true });
    offerMore(rest.slice(AT_ONCE), words);
  });
  results.append(more);
}

/** @param {Element} entry */
function lift(entry) {
  const placeholder = new Comment();
  entry.replaceWith(placeholder);
  lifted.push([entry, placeholder]);
  return entry;
}

/** @param {Findable} thing @param {string[]} words */
function hit(thing, words) {
  const lines = thing.blocks.flatMap((block) => (block.matches(LINES) ? block : all(LINES, block)));
  /** @param {Element} line */
  const score = (line) => {
    const text = fold(line.textContent ?? "");
    return words.filter((word) => text.includes(word)).length;
  };
  // The link itself gives the name, so another line is better if it fits at all.
  const others = lines.filter((line) => line.textContent !== thing.name);
  const best = others.reduce((one, other) => (score(other) > score(one) ? other : one), others[0]);

  // In a location or a map, the link leads to the area or hex.
  const above = lines.slice(0, lines.indexOf(best) + 1);
  const part = thing.isEntry ? above.filter((line) => line.matches("h4[id]")).pop() : null;
  const title = part ? `${thing.name} · ${part.textContent}` : thing.name;
  const link = make("a", { href: `#${(part ?? thing.element).id}` }, ...marked(title, words));
  const line = make("p", {}, ...marked(around(best?.textContent ?? "", words), words));
  return make("div", { class: "hit" }, link, line);
}

/** @param {string} text @param {string[]} words */
function around(text, words) {
  const first = stretchesOf(text, words)[0]?.[0] ?? 0;
  const start = first > LETTERS_BEFORE ? text.lastIndexOf(" ", first - LETTERS_BEFORE / 2) + 1 : 0;
  const from = Math.max(start, first - LETTERS_BEFORE);
  const to = from + LETTERS_IN_ALL;
  return (from > 0 ? "…" : "") + text.slice(from, to).trim() + (to < text.length ? "…" : "");
}

/** @param {string} text @param {string[]} words */
function marked(text, words) {
  const pieces = [];
  let written = 0;
  for (const [start, end] of stretchesOf(text, words)) {
    pieces.push(text.slice(written, start), make("mark", {}, text.slice(start, end)));
    written = end;
  }
  return [...pieces, text.slice(written)];
}

/** Marks the words within entries, and leaves their elements alone. @param {Match[]} matches @param {string[]} words */
function highlight(matches, words) {
  if (!CSS.highlights) return;

  const found = new Highlight();
  for (const { thing } of matches.filter(({ thing }) => thing.isEntry)) {
    const texts = document.createTreeWalker(thing.element, NodeFilter.SHOW_TEXT);
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      for (const [startOffset, endOffset] of stretchesOf(node.nodeValue ?? "", words)) {
        const ends = { startContainer: node, startOffset, endContainer: node, endOffset };
        found.add(new StaticRange(ends));
      }
    }
  }
  CSS.highlights.set("found", found);
}
