// Puts long runs of entries, and of their names in the contents, into batches. A browser does no
// work for a batch that is far from the screen, so a filter costs much the same in any book.
import { all, make } from "./dom.js";

const BATCH = 25;
/** These are never batched, so a short book is as its theme wrote it. */
const FIRST = 60;

export function makeBatches() {
  for (const section of all("main > section:not(.chapter)")) {
    const entries = Array.from(section.children).filter((child) => child.matches(".entry"));
    for (const run of runsOf(entries)) {
      const batch = make("div", { class: "batch" });
      run[0].before(batch);
      batch.append(...run);
    }
  }
  for (const list of all("nav ul ul")) {
    const runs = runsOf(Array.from(list.children));
    list.after(...runs.map((run) => make("ul", { class: "batch" }, ...run)));
  }
}

/** Its height is estimated from this. @param {HTMLElement} batch @param {number} count */
export function setShownCount(batch, count) {
  batch.style.setProperty("--shown", String(count));
}

/** @param {Element[]} elements */
function runsOf(elements) {
  const runs = [];
  for (let at = FIRST; at < elements.length; at += BATCH) runs.push(elements.slice(at, at + BATCH));
  return runs;
}
