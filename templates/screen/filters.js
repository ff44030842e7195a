// The search box and the filters, and the page that they leave.
import { goTo, setQuery, startAddress } from "./address.js";
import { makeBatches, setShownCount } from "./batches.js";
import { say } from "./data.js";
import { all, anchorOf, button, byId, isNarrow, make } from "./dom.js";
import { FIT, findables, fitOf, wordsOf } from "./matching.js";
import { results, showResults } from "./results.js";

/**
 * @import { Findable } from "./matching.js"
 * @typedef {object} Hideable It is shown if any of its entries is.
 * @property {HTMLElement} part
 * @property {HTMLElement[]} entries
 * @property {boolean} holdsThem Or else it lists them.
 */

/** The id of each field, by its name in the address. */
const FIELDS = { q: "search", kind: "kind", level: "level", class: "class" };

/** @type {Findable[]} */
let things = [];
/** Found once, as a search of a long page is slow. @type {Hideable[]} */
let hideable = [];
let shownQuery = "";
const printNote = make("p", { id: "print-note" });
const clearer = button("×", () => {});

export function startFilters() {
  const [form, search] = [byId("filters"), byId("search")];
  if (!(form instanceof HTMLFormElement) || !(search instanceof HTMLInputElement)) return;

  things = findables();
  makeBatches();
  hideable = hideableParts();
  document.querySelector("main")?.prepend(byId("book--text") ?? "", printNote, results);
  form.hidden = false;
  form.autocomplete = "off";
  addSearchBar(search);
  if (isNarrow()) byId("contents")?.removeAttribute("open");

  const start = form.closest(".layout") ?? form;
  form.addEventListener("input", () => setQuery(typedQuery(), start));
  clearer.addEventListener("click", () => {
    setQuery("", start);
    if (!isNarrow()) search.focus({ preventScroll: true });
  });
  // Enter puts a phone's keyboard away.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (isNarrow()) search.blur();
  });
  // Once the rest of the script has added its controls, which take room.
  queueMicrotask(() => startAddress(applyQuery));
}

/** On a phone it stays at the top of the screen. @param {HTMLInputElement} search */
function addSearchBar(search) {
  const bar = make("div", { id: "search-bar" });
  search.replaceWith(bar);
  clearer.ariaLabel = clearer.title = say("clear_search");
  clearer.id = "clear";
  clearer.hidden = true;
  bar.append(search, clearer);
  document.documentElement.classList.add("has-search-bar");

  const contents = byId("contents");
  if (!(contents instanceof HTMLDetailsElement)) return;
  const showContents = () => {
    contents.open = true;
    goTo(contents);
  };
  const opener = button("☰", showContents, say("contents"));
  opener.id = "to-contents";
  bar.prepend(opener);
}

/** @returns {Hideable[]} */
function hideableParts() {
  /** @param {HTMLElement} item */
  const targetsOf = (item) => all("a", item).flatMap((link) => byId(anchorOf(link)) ?? []);
  /** @param {HTMLElement} part */
  const entriesOf = (part) => (part.matches(".entry") ? [part] : all(".entry", part));
  const holders = all("main > section, main .batch, main .entry");
  return [
    ...holders.map((part) => ({ part, entries: entriesOf(part), holdsThem: true })),
    ...all("nav li, nav .batch").map((part) => ({ part, entries: targetsOf(part), holdsThem: false })),
  ];
}

function fields() {
  return Object.entries(FIELDS).flatMap(([name, id]) => {
    const field = byId(id);
    const isField = field instanceof HTMLInputElement || field instanceof HTMLSelectElement;
    return isField ? [{ name, field }] : [];
  });
}

function typedQuery() {
  const chosen = fields().filter(({ field }) => field.value.trim());
  return new URLSearchParams(chosen.map(({ name, field }) => [name, field.value])).toString();
}

/** @param {string} query */
function applyQuery(query) {
  const asked = new URLSearchParams(query);
  for (const { name, field } of fields()) {
    const value = asked.get(name) ?? "";
    if (field.value !== value) field.value = value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
  // The boxes have dropped any choice that this book does not offer.
  const chosen = typedQuery();
  if (chosen === shownQuery) return;
  shownQuery = chosen;
  filterPage(Object.fromEntries(new URLSearchParams(chosen)));
}

/** @param {Record<string, string | undefined>} filters */
function filterPage(filters) {
  const isFiltered = Object.keys(filters).length > 0;
  const words = wordsOf(filters.q ?? "");
  const matches = things
    .filter((thing) => passes(thing, filters))
    .map((thing) => ({ thing, fit: fitOf(thing, words) }))
    .filter(({ fit }) => fit !== FIT.none);
  const shown = new Set(matches.filter(({ thing }) => thing.isEntry).map((it) => it.thing.element));

  showResults(matches, words);
  document.body.classList.toggle("filtered", isFiltered);
  for (const { part, entries, holdsThem } of hideable) {
    // An entry may have moved up among the results.
    const kept = entries.filter((entry) => shown.has(entry) && (!holdsThem || part.contains(entry)));
    const isHidden = isFiltered && !kept.length;
    if (part.hidden !== isHidden) part.hidden = isHidden;
    if (part.className === "batch") setShownCount(part, kept.length);
  }

  clearer.hidden = !isFiltered;
  byId("found")?.replaceChildren(isFiltered ? tally(shown.size, matches.length - shown.size) : "");
  printNote.textContent = isFiltered ? say("filtered_print", { filters: filtersInWords() }) : "";
}

/** @param {Findable} thing @param {Record<string, string | undefined>} filters */
function passes({ element: { dataset }, isEntry }, { kind, level, class: rank }) {
  if (!isEntry) return !kind && !level && !rank;
  return (
    (!kind || dataset.kind === kind) &&
    (!level || (Number(dataset.min) <= Number(level) && Number(level) <= Number(dataset.max))) &&
    (!rank || Boolean(dataset.classes?.includes(rank)))
  );
}

/** @param {number} shown @param {number} passages */
function tally(shown, passages) {
  if (!shown && !passages) return say("none_found");
  const total = things.filter((thing) => thing.isEntry).length;
  const entries = say("entries_found", { shown, total });
  return passages ? `${entries} · ${say("passages_found", { count: passages })}` : entries;
}

function filtersInWords() {
  const chosen = fields().filter(({ field }) => field.value.trim());
  const words = chosen.map(({ field }) =>
    field instanceof HTMLSelectElement ? field.selectedOptions[0].text : field.value.trim(),
  );
  return words.join(" · ");
}
