// A roll on a table, and the rolls that it leads to.
import { BOOK } from "./data.js";
import { NO_TERMS, meet, rowFor, throwFor } from "./dice.js";
import { HEADINGS, byId } from "./dom.js";

/**
 * @import { Rolls } from "./data.js"
 * @import { Met, Terms, Throw } from "./dice.js"
 * @typedef {object} Table One that is printed, one that is not, or dice without rows.
 * @property {string} name
 * @property {Rolls} rolls
 * @property {HTMLTableElement} [element]
 * @property {string[]} [titles]
 * @typedef {{table: Table, depth: number, column: number | null}} Pending
 * @typedef {Pending & {thrown: Throw, row: number | null, met: Met[]}} Step
 */

/** @param {HTMLTableElement} element @returns {Table} */
export function printedTable(element) {
  return { name: titleAbove(element), rolls: JSON.parse(element.dataset.rolls ?? ""), element };
}

/**
 * Each step is followed by those that it led to. The terms are for the first table only.
 * @param {Table} first
 * @param {Terms} terms
 */
export function rollChain(first, terms) {
  const waiting = throwsOf(first, 0).reverse();
  /** @type {Step[]} */
  const steps = [];
  while (steps.length < BOOK.most.chained) {
    const pending = waiting.pop();
    if (!pending) break;

    const { table, depth, column } = pending;
    const thrown = throwFor(table.rolls, depth ? NO_TERMS : terms);
    const row = rowFor(table.rolls, thrown.total);
    const { then = [], groups = [] } = table.rolls.rows?.[row ?? -1] ?? {};
    const inColumn = groups.filter((group) => column === null || (group[4] ?? 0) === column);
    steps.push({ ...pending, thrown, row, met: inColumn.map((group) => meet(group, "rolled")) });

    // Where columns are rolled apart, the first one's row says what comes next.
    const next = column ? [] : then.flatMap((anchor) => tableAt(anchor) ?? []);
    waiting.push(...next.flatMap((table) => throwsOf(table, depth + 1)).reverse());
  }
  return { steps, isCutShort: waiting.length > 0 };
}

/** The cells that a step gave, each with its column's title. @param {Step} step */
export function cellsOf({ table: { element, rolls }, row, column }) {
  if (row === null || !element) return [];

  const [line, start] = rolls.places?.[row] ?? [row + 1, 0];
  const cells = Array.from(element.rows[line].cells);
  const results = cells.slice(start + 1, start + 1 + (rolls.columns ?? 1));
  return (column === null ? results : [results[column]]).map((cell) => ({
    cell,
    title: results.length > 1 ? (element.rows[0].cells[cell.cellIndex].textContent ?? "") : "",
  }));
}

/** @param {Table} table @param {number} depth @returns {Pending[]} */
function throwsOf(table, depth) {
  const { each, columns = 1, picks } = table.rolls;
  const apart = each ? Array.from({ length: columns }, (_, column) => column) : [null];
  const once = apart.map((column) => ({ table, depth, column }));
  return Array.from({ length: Math.min(picks, BOOK.most.chained + 1) }, () => once).flat();
}

/** @param {string} anchor @returns {Table | undefined} */
function tableAt(anchor) {
  const element = byId(anchor)?.querySelector("[data-role=rolls] > table[data-rolls]");
  return element instanceof HTMLTableElement ? printedTable(element) : BOOK.tables[anchor];
}

/** The name of its ability or its entry, or the heading that it is under. @param {Element} table */
function titleAbove(table) {
  /** @type {Element | null} */
  let part = table;
  while ((part = part.previousElementSibling ?? part.parentElement)) {
    const label = part.matches(".field") && part.querySelector("strong")?.textContent;
    if (label) return label.replace(/\.$/, "");
    const heading = part.matches("header") ? part.firstElementChild : part;
    if (heading?.matches(HEADINGS)) return heading.textContent ?? "";
  }
  return "";
}
