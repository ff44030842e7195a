// A copy of what a link leads to.
import { HEADINGS, all, byId, copyOf, make } from "./dom.js";

/** Of a chapter, a look shows only the start. */
const MOST_BLOCKS = 12;

/** @param {string} anchor @returns {HTMLElement | null} */
export function excerptOf(anchor) {
  const target = byId(anchor);
  if (!target) return null;
  if (target.matches("section, footer")) return underHeading(target.firstElementChild ?? target);
  if (target.matches(HEADINGS)) return underHeading(target);
  if (target.matches("tr")) return excerptHolding(all("td", target).slice(1, 2).map(contentOf));
  if (target.matches("li")) {
    const source = target.closest(".elsewhere ul")?.previousElementSibling?.textContent;
    const note = source ? [make("p", { class: "muted" }, source)] : [];
    return excerptHolding([contentOf(target), ...note]);
  }

  // The picker's choice is not copied, so neither is what it picked.
  const copy = copyOf(target);
  for (const part of all(".picked", copy)) part.remove();
  for (const part of all("[data-role]", copy)) part.hidden = false;
  return copy;
}

/** The notes follow the text that cites them. @param {Element} mark */
export function footnoteOf(mark) {
  const notes = mark.closest(":has(> .footnotes)")?.querySelector(":scope > .footnotes");
  const isCited = (/** @type {Element} */ note) => note.firstChild?.textContent === mark.textContent;
  const note = Array.from(notes?.children ?? []).find(isCited);
  return note ? excerptHolding([copyOf(note)]) : null;
}

/** The heading, and all up to the next of its rank. @param {Element} heading */
function underHeading(heading) {
  const blocks = [heading];
  let next = heading.nextElementSibling;
  while (next && blocks.length < MOST_BLOCKS && !endsPart(next, heading)) {
    blocks.push(next);
    next = next.nextElementSibling;
  }
  return excerptHolding(blocks.map(copyOf));
}

/** An area has headings of its own, which have no anchors. @param {Element} block @param {Element} heading */
function endsPart(block, heading) {
  return block.matches(HEADINGS) && block.id !== "" && block.tagName <= heading.tagName;
}

/** @param {HTMLElement} element */
function contentOf(element) {
  return make("div", {}, ...copyOf(element).childNodes);
}

/** @param {HTMLElement[]} blocks */
function excerptHolding(blocks) {
  return make("div", { class: "excerpt" }, ...blocks);
}
