// Where the reader is. It is kept as a block of the book and its distance from the top of the
// screen, because what lies above may change: in a long book, heights are estimates until seen.
import { byId } from "./dom.js";

/**
 * The block is `after` siblings past the element with this id, or is `within` it.
 * @typedef {{id: string, within: boolean, after: number, top: number}} Place
 */

/** How long the layout must stand still before it is trusted. */
const STILL_FRAMES = 12;
let holding = 0;

/** @returns {Place | null} */
export function currentPlace() {
  const sections = Array.from(document.querySelector("main")?.children ?? []);
  /** @param {Element} block */
  const isReached = (block) => block.getBoundingClientRect().bottom > 0;
  const blocks = sections.flatMap((section) => Array.from(section.children));
  let block = blocks.find(isReached);
  if (block?.matches(".batch")) {
    const entries = Array.from(block.children).filter((entry) => !entry.matches("[hidden]"));
    block = entries.find(isReached) ?? entries.pop();
  }
  if (!block) return null;

  const { top } = block.getBoundingClientRect();
  let [named, after] = [/** @type {Element} */ (block), 0];
  while (!named.id && named.previousElementSibling) {
    [named, after] = [named.previousElementSibling, after + 1];
  }
  return { id: named.id || (block.parentElement?.id ?? ""), within: !named.id, after, top };
}

/** Says whether the book still has it. @param {Place} place */
export function returnTo({ id, within, after, top }) {
  /** @type {Element | null | undefined} */
  let block = within ? byId(id)?.firstElementChild : byId(id);
  for (let step = 0; step < after; step++) block = block?.nextElementSibling;
  if (!block?.getClientRects().length) return false;

  holdAt(block, top);
  return true;
}

/** Brings it to the top of the screen, clear of the search bar. @param {Element} element */
export function showAtTop(element) {
  const padding = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  holdAt(element, padding + parseFloat(getComputedStyle(element).scrollMarginTop));
}

/** Keeps it there while the page settles around it. @param {Element} element @param {number} top */
function holdAt(element, top) {
  cancelAnimationFrame(holding);
  let [layout, landed, still] = ["", top, 0];
  const hold = () => {
    const now = element.getBoundingClientRect().top;
    const hasMoved = layout !== layoutAround(element);
    // Where the page has stood still, any difference is the reader's own scrolling.
    if (!hasMoved && Math.abs(now - landed) > 1) return;

    if (hasMoved) scrollBy({ top: now - top, behavior: "instant" });
    [layout, landed] = [layoutAround(element), element.getBoundingClientRect().top];
    still = hasMoved || document.readyState !== "complete" ? 0 : still + 1;
    if (still < STILL_FRAMES) holding = requestAnimationFrame(hold);
  };
  hold();
}

/** How far down the page it is, and how long the page. @param {Element} element */
function layoutAround(element) {
  const depth = Math.round(element.getBoundingClientRect().top + scrollY);
  return `${depth} of ${document.documentElement.scrollHeight}`;
}

/** The reader's own move ends any hold. */
export function letGo() {
  cancelAnimationFrame(holding);
}
