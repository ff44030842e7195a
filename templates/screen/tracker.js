// The Courage and Conditions of the adversaries in a fight.
import { BOOK, nameOf, say } from "./data.js";
import { closePanels, dock } from "./dock.js";
import { button, byId, isNarrow, make, tappable } from "./dom.js";
import { keep, recall, storageKey } from "./storage.js";

/**
 * @import { Group } from "./data.js"
 * @import { Met } from "./dice.js"
 * @typedef {object} Fighter It is stored, so fields may be added but not changed.
 * @property {Group} group
 * @property {string} name
 * @property {number} number Tells it from others of its name.
 * @property {number} courage
 * @property {number} full
 * @property {string[]} conditions
 */

/** @type {Fighter[]} */
let fighters = [];
/** Those before the last removal, until the next change. @type {Fighter[] | null} */
let undone = null;

const standing = make("span", { class: "muted" });
const fighterList = make("ul");
const trackerNote = make("p", { class: "muted" });
const trackerFoot = make("div", { class: "bar" });
const tracker = make("details");
const trackerPanel = make("section", { id: "tracker", class: "panel", hidden: "" }, tracker);

export function startTracker() {
  trackerPanel.ariaLabel = say("tracker");
  const summary = make("summary", {}, say("tracker"), " ", standing);
  tracker.append(summary, fighterList, trackerNote, trackerFoot);
  dock.append(trackerPanel);

  loadFighters();
  tracker.open = !isNarrow();
  addEventListener("storage", ({ key }) => key === storageKey("tracker") && loadFighters());
}

/** Adds them to the fight. @param {Met[]} groups */
export function track(groups) {
  for (const { group, courage } of groups) {
    const name = nameOf(group);
    const namesakes = fighters.filter((fighter) => fighter.name === name);
    let number = Math.max(0, ...namesakes.map((fighter) => fighter.number));
    for (const full of courage) {
      fighters.push({ group, name, number: ++number, courage: full, full, conditions: [] });
    }
  }
  closePanels();
  setFighters(fighters, null);
  if (groups.some(({ count, courage }) => count > courage.length)) {
    trackerNote.append(" ", say("tracker_first_only", { count: BOOK.most.courages }));
  }
  tracker.open = true;
  tracker.querySelector("summary")?.focus({ preventScroll: true });
  trackerPanel.scrollTop = trackerPanel.scrollHeight;
}

/** A phone has room for only one long panel. */
export function foldTracker() {
  if (isNarrow()) tracker.open = false;
}

/** A level tag that shows its adversary. @param {Group} group */
export function tagFor([who, , level, rank]) {
  const one = JSON.stringify([who, [1, []], level, rank]);
  const text = say("level_tag", { level, class: BOOK.classes[rank][1] });
  return tappable(make("span", { class: "tag", "data-group": one }, `(${text})`));
}

function loadFighters() {
  const stored = recall("localStorage", "tracker");
  fighters = Array.isArray(stored) ? stored.filter(isFighter) : [];
  drawFighters();
}

/** @param {Partial<Fighter> | null} stored */
function isFighter(stored) {
  return (
    Array.isArray(stored?.group) &&
    stored.group[3] in BOOK.classes &&
    Array.isArray(stored.conditions) &&
    [stored.courage, stored.full, stored.number].every(Number.isFinite)
  );
}

/** @param {Fighter[]} now @param {Fighter[] | null} before */
function setFighters(now, before) {
  [fighters, undone] = [now, before];
  drawFighters();
  saveFighters();
}

function saveFighters() {
  const isKept = keep("localStorage", "tracker", fighters);
  trackerNote.textContent = isKept ? "" : say("tracker_unsaved");
  countStanding();
}

function countStanding() {
  const up = fighters.filter((fighter) => fighter.courage > 0).length;
  standing.textContent = say("tracker_standing", { standing: up, total: fighters.length });
}

function drawFighters() {
  const hadFocus = tracker.contains(document.activeElement);
  trackerPanel.hidden = !fighters.length && !undone;
  fighterList.replaceChildren(...fighters.map(fighterRow));

  const before = undone;
  const last = fighters.length
    ? button(say("tracker_clear"), () => setFighters([], fighters))
    : button(say("close"), () => setFighters([], null));
  trackerFoot.replaceChildren(last);
  if (before) trackerFoot.prepend(button(say("tracker_undo"), () => setFighters(before, null)));
  if (hadFocus) trackerFoot.querySelector("button")?.focus({ preventScroll: true });
  countStanding();
}

/** @param {Fighter} fighter */
function fighterRow(fighter) {
  const hasNamesake = fighters.some((other) => other !== fighter && other.name === fighter.name);
  const name = hasNamesake ? `${fighter.name} ${fighter.number}` : fighter.name;
  const row = make("li");

  const courage = make("input", { type: "number", inputmode: "numeric", min: 0 });
  courage.ariaLabel = say("courage_of", { name });
  const show = () => {
    courage.value = String(fighter.courage);
    row.classList.toggle("defeated", fighter.courage === 0);
  };
  /** @param {number} value */
  const set = (value) => {
    if (Number.isFinite(value)) fighter.courage = Math.max(0, Math.round(value));
    show();
    saveFighters();
  };
  courage.addEventListener("input", () => courage.value && set(courage.valueAsNumber));
  courage.addEventListener("blur", show);
  courage.addEventListener("focus", () => courage.select());
  show();

  const remove = () => setFighters(fighters.filter((other) => other !== fighter), fighters);
  row.append(
    make("span", { class: "who" }, make("b", {}, name), " ", tagFor(fighter.group)),
    button("−", () => set(fighter.courage - 1), say("less_courage", { name })),
    courage,
    button("+", () => set(fighter.courage + 1), say("more_courage", { name })),
    conditionsOf(fighter, name),
    make("span", { class: "muted full" }, `/ ${fighter.full}`),
    button("×", remove, say("remove_named", { name })),
  );
  return row;
}

/** @param {Fighter} fighter @param {string} name */
function conditionsOf(fighter, name) {
  const options = BOOK.conditions.map(([condition]) => new Option(condition));
  const adder = make("select", {}, new Option(say("add_condition"), ""), ...options);
  adder.ariaLabel = say("add_condition_to", { name });
  const holder = make("span", { class: "conditions" }, adder);

  /** @param {string} condition */
  const addChip = (condition) => {
    const anchor = BOOK.conditions.find(([known]) => known === condition)?.[1] ?? "";
    const text = byId(anchor) ? make("a", { href: `#${anchor}` }, condition) : condition;
    const remove = () => {
      fighter.conditions = fighter.conditions.filter((other) => other !== condition);
      chip.remove();
      saveFighters();
    };
    const remover = button("×", remove, say("remove_named", { name: condition }));
    const chip = make("span", { class: "chip" }, text, remover);
    adder.before(chip);
  };
  fighter.conditions.forEach(addChip);

  adder.addEventListener("change", () => {
    if (adder.value && !fighter.conditions.includes(adder.value)) {
      fighter.conditions.push(adder.value);
      addChip(adder.value);
      saveFighters();
    }
    adder.value = "";
  });
  return holder;
}
