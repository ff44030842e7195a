// What outlasts a reload. A browser may refuse storage, and then nothing does.
import { BOOK } from "./data.js";

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** All books that are opened from a disk may share one storage. @param {string} name */
export function storageKey(name) {
  return `eemc:${BOOK.id}:${name}`;
}

/** @param {Store} store @param {string} name @returns {unknown} */
export function recall(store, name) {
  try {
    return JSON.parse(window[store].getItem(storageKey(name)) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether it is kept. @param {Store} store @param {string} name @param {unknown} value */
export function keep(store, name, value) {
  try {
    window[store].setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
