// Rolls what the reader taps, and tells the result.
import { BOOK, nameOf, say } from "./data.js";
import { NO_TERMS, clamp } from "./dice.js";
import { closeButton, dock, makePanel, openPanel } from "./dock.js";
import { CONTROLS, all, button, copyOf, make, on } from "./dom.js";
import { cellsOf, printedTable, rollChain } from "./tables.js";
import { foldTracker, tagFor, track } from "./tracker.js";

/**
 * @import { Met, Terms, Throw } from "./dice.js"
 * @import { Step, Table } from "./tables.js"
 */

const rollPanel = makePanel("roll");
const told = make("div", { class: "told", "aria-live": "polite" });
const modifier = make("input", { type: "number", value: 0 });
const advantage = make("input", { type: "checkbox" });
const disadvantage = make("input", { type: "checkbox" });

/** What was tapped last, which keeps its terms for the next tap. @type {HTMLElement | null} */
let rolledLast = null;
let rollAgain = () => {};

export function startRoller() {
  for (const table of all("table[data-rolls]")) {
    const head = table.querySelector("th");
    const die = head?.textContent ?? "";
    const name = say("roll_table", { die });
    head?.replaceChildren(make("button", { type: "button", class: "die", "aria-label": name }, die));
  }
  rollPanel.append(closeButton(rollPanel), told, termsForm());
  rollPanel.addEventListener("close", () => lightRows([]));
  dock.prepend(rollPanel);

  on("click", "[data-dice]", (element) => {
    const die = element.textContent ?? "";
    const dice = JSON.parse(element.dataset.dice ?? "");
    const { steps } = element.dataset;
    /** @type {Table["rolls"]} */
    const rolls = { die, dice, cap: BOOK.most.modifier, picks: 1, bands: [[0, null]] };
    rollFrom(element, { name: die, rolls: { ...rolls, steps: steps && JSON.parse(steps) } });
  });
  on("click", "table[data-rolls]", (table, { target }) => {
    const control = target instanceof Element && target.closest(CONTROLS);
    const isForTable = control ? control.matches(".die") : getSelection()?.isCollapsed;
    if (isForTable && table instanceof HTMLTableElement) rollFrom(table, printedTable(table));
  });
}

function termsForm() {
  modifier.ariaLabel = modifier.title = say("roll_modifier");
  /** @param {number} step */
  const stepper = (step) => {
    const name = `${say("roll_modifier")} ${signed(step)}`;
    const change = () => (modifier.value = String(askedTerms().modifier + step));
    return button(step < 0 ? "−" : "+", change, name);
  };
  const form = make(
    "form",
    { class: "bar", novalidate: "" },
    make("label", {}, advantage, say("roll_advantage")),
    make("label", {}, disadvantage, say("disadvantage")),
    make("span", { class: "stepper" }, stepper(-1), modifier, stepper(1)),
    make("button", { class: "control main" }, say("roll_again")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rollAgain();
  });
  return form;
}

/** @returns {Terms} */
function askedTerms() {
  const most = BOOK.most.modifier;
  return {
    modifier: clamp(Math.trunc(modifier.valueAsNumber) || 0, -most, most),
    advantage: advantage.checked,
    disadvantage: disadvantage.checked,
  };
}

/** @param {HTMLElement} tapped @param {Table} table */
function rollFrom(tapped, table) {
  // Dice in a result are rolled beneath it, so that it stays to be read.
  if (told.contains(tapped)) {
    const line = tell(rollChain(table, NO_TERMS).steps[0]);
    told.append(line);
    told.scrollTop = told.scrollHeight;
    return;
  }

  if (tapped !== rolledLast) modifier.form?.reset();
  rolledLast = tapped;
  rollAgain = () => showRoll(table);
  if (table.element) foldTracker();
  openPanel(rollPanel, say("roll_table", { die: table.rolls.die }), { takesFocus: true });
  rollAgain();
}

/** @param {Table} table */
function showRoll(table) {
  const { steps, isCutShort } = rollChain(table, askedTerms());
  lightRows(steps);
  told.replaceChildren(...steps.map(tell));
  if (isCutShort) told.append(make("p", {}, say("roll_cut_short", { count: steps.length })));

  const met = steps.flatMap((step) => step.met).filter(({ count }) => count > 0);
  if (met.length) {
    const tracks = button(say("track"), () => track(met));
    tracks.classList.add("main");
    told.append(tracks);
  }
  told.scrollTop = 0;
}

/** @param {Step[]} steps */
function lightRows(steps) {
  for (const lit of all(".rolled")) lit.classList.remove("rolled");
  for (const step of steps) {
    for (const { cell } of cellsOf(step)) {
      // A table may be set in halves, side by side.
      const isWholeLine = step.column === null && !step.table.rolls.places?.some(([, at]) => at > 0);
      (isWholeLine ? cell.parentElement : cell)?.classList.add("rolled");
    }
  }
}

/** @param {Step} step */
function tell(step) {
  const { table, thrown, row, depth, column } = step;
  const hasRows = Boolean(table.element ?? table.titles);
  const details = make("span", { class: "muted" }, describe(thrown, table.rolls.die));
  const name = hasRows && !column && make("b", {}, table.name, " ");
  const words = make("div", {}, make("p", { class: "what" }, name, details));

  for (const { cell, title } of cellsOf(step)) {
    const label = title && make("b", {}, title, " · ");
    words.append(make("div", { class: "result" }, label, ...copyOf(cell).childNodes));
  }
  const plain = row === null ? hasRows && say("roll_without_row") : table.titles?.[row];
  if (plain) words.append(make("div", { class: "result" }, plain));
  words.append(...step.met.map(tellMet));

  const total = make("b", { class: "total" }, String(thrown.total));
  return make("div", { class: "step", style: `--depth: ${Math.min(depth, 3)}` }, total, words);
}

/** "d12 +2, Advantage, rolled 7 · 3" @param {Throw} thrown @param {string} die */
function describe(thrown, die) {
  const parts = [thrown.modifier ? `${die} ${signed(thrown.modifier)}` : die];
  if (thrown.capped) parts.push(say("roll_capped"));
  if (thrown.advantage) parts.push(say("roll_advantage"));
  if (thrown.disadvantage) parts.push(say("disadvantage"));
  if (thrown.modifier || thrown.naturals.length > 1) {
    parts.push(say("roll_naturals", { rolls: thrown.naturals.join(" · ") }));
  }
  return parts.join(", ");
}

/** @param {Met} met */
function tellMet({ group, count, courage }) {
  const numbers = count > 0 && ` ${say("courage")} ${courage.join(", ")}`;
  const more = count > courage.length && "…";
  const who = make("b", {}, `${count} × ${nameOf(group)} `);
  return make("p", { class: "met" }, who, tagFor(group), numbers, more);
}

/** @param {number} number */
function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}
