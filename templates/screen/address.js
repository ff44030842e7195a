// The address says what is shown, as `#anchor?q=words&kind=…`, and each visit to one remembers the
// reader's place. It is all in the fragment, the one part that a file on a phone may change.
import { anchorOf, byId, hasModifier, on } from "./dom.js";
import { currentPlace, letGo, returnTo, showAtTop } from "./place.js";
import { keep, recall } from "./storage.js";

/**
 * @import { Place } from "./place.js"
 * @typedef {{visit: string, before?: string}} Visit `before` is where a search was started.
 */

const MOST_PLACES = 200;

/** @type {Visit | null} */
let visit = null;
/** By visit. @type {Map<string, Place | null>} */
const places = new Map();
/** @type {(query: string) => void} */
let showQuery = () => {};

/** @param {(query: string) => void} show Filters the page. */
export function startAddress(show) {
  showQuery = show;
  history.scrollRestoration = "manual";
  const stored = recall("sessionStorage", "places");
  for (const [id, place] of Array.isArray(stored) ? stored : []) places.set(id, place);
  arrive();

  let resting = 0;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(notePlace, 200);
  });
  for (const type of ["wheel", "touchmove"]) addEventListener(type, letGo, { passive: true });
  addEventListener("pagehide", notePlace);
  addEventListener("pageshow", (event) => event.persisted && arrive());
  addEventListener("popstate", () => {
    // An address that was typed has no state, and the browser has already moved to it.
    if (history.state) notePlace();
    arrive();
  });
  on("click", "a[href^='#']", (link, event) => {
    const target = byId(anchorOf(link));
    if (!target || event.defaultPrevented || hasModifier(event)) return;
    event.preventDefault();
    goTo(target);
  });
}

/** The filters stay if they show it. @param {HTMLElement} target */
export function goTo(target) {
  notePlace();
  const query = target.getClientRects().length ? readAddress().query : "";
  visit = null;
  location.hash = fragment(target.id, query);
  if (!visit) arrive();

  showAtTop(target);
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * A search is one step in the history, however it is refined. Ending it returns the reader to where
 * it began.
 * @param {string} query
 * @param {Element} results Where those start.
 */
export function setQuery(query, results) {
  const old = readAddress().query;
  if (query === old) return;

  if (!old) notePlace();
  const before = old ? visit?.before : visit?.visit;
  visit = { visit: newVisit(), before };
  history[old ? "replaceState" : "pushState"](visit, "", fragment("", query));
  showQuery(query);

  const place = query ? null : places.get(before ?? "");
  if (!place || !returnTo(place)) showAtTop(results);
}

function arrive() {
  /** @type {Visit} */
  const now = history.state?.visit ? history.state : { visit: newVisit() };
  if (now !== history.state) history.replaceState(now, "");
  visit = now;

  const { anchor, query } = readAddress();
  showQuery(query);
  const place = places.get(now.visit);
  if (place && returnTo(place)) return;
  const target = byId(anchor);
  if (target) showAtTop(target);
}

function notePlace() {
  if (!visit) return;
  places.delete(visit.visit);
  places.set(visit.visit, currentPlace());
  keep("sessionStorage", "places", Array.from(places).slice(-MOST_PLACES));
}

function newVisit() {
  return Math.random().toString(36).slice(2);
}

function readAddress() {
  const [anchor, ...rest] = location.hash.slice(1).split("?");
  // Unlike decodeURIComponent, this takes a stray `%`.
  const decoded = new URLSearchParams(`anchor=${anchor}`).get("anchor") ?? "";
  return { anchor: decoded, query: new URLSearchParams(rest.join("?")).toString() };
}

/** @param {string} anchor @param {string} query */
function fragment(anchor, query) {
  return query ? `#${anchor}?${query}` : `#${anchor}`;
}
