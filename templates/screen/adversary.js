// An adversary at one Level and Class: in its stat block, or in a copy of that for a level tag.
import { BOOK, adversaryOf, courageOf, nameOf, say } from "./data.js";
import { meet } from "./dice.js";
import { all, button, byId, copyOf, make, on, tappable } from "./dom.js";
import { track } from "./tracker.js";

/** @import { Adversary, Dice, Group } from "./data.js" */

/** Most adversaries have one of a few pickers. @type {Map<string, HTMLElement>} */
const pickers = new Map();

export function startPickers() {
  for (const block of all("[data-entry]")) addPicker(block);

  on("change", ".picker select", (changed) => {
    const block = changed.closest("[data-entry]");
    if (!(block instanceof HTMLElement) || !(changed instanceof HTMLSelectElement)) return;

    // One choice brings the first of the other's, and "all" is for both.
    const [level, rank] = block.querySelectorAll("select");
    for (const select of [level, rank]) {
      select.selectedIndex = changed.value ? Math.max(1, select.selectedIndex) : 0;
    }
    const count = JSON.parse(block.dataset.count ?? "[1,[]]");
    const who = block.dataset.entry ?? "";
    showAs(block, changed.value ? [who, count, Number(level.value), rank.value] : null);
  });
}

/** A stat block that is not printed has its numbers and its abilities' names. @param {Group} group */
export function statBlockFor(group) {
  const [who, count, level, rank] = group;
  const printed = adversaryOf(who) && byId(who);
  const block = printed?.matches("[data-entry]") ? copyOf(printed) : bareBlock(group);
  block.dataset.count = JSON.stringify(count);
  if (!block.querySelector(".picker")) addPicker(block);

  const [levels, ranks] = block.querySelectorAll("select");
  if (levels && ranks) [levels.value, ranks.value] = [String(level), rank];
  showAs(block, group);
  return block;
}

/** @param {Group} group */
function bareBlock(group) {
  const abilities = (adversaryOf(group[0])?.abilities ?? []).map((title) =>
    make("div", { class: "field", "data-role": "abilities" }, make("strong", {}, title)),
  );
  const header = make("header", {}, make("h3", {}, nameOf(group)));
  const stats = make("div", { "data-role": "stats" });
  return make("article", { class: "entry", "data-entry": group[0] }, header, stats, ...abilities);
}

/** @param {HTMLElement} block */
function addPicker(block) {
  const adversary = adversaryOf(block.dataset.entry ?? "");
  if (!adversary?.classes.length) return;

  const key = `${adversary.levels} ${adversary.classes}`;
  const picker = pickers.get(key) ?? makePicker(adversary);
  pickers.set(key, picker);
  block.querySelector("[data-role=stats]")?.before(picker.cloneNode(true));
}

/** @param {Adversary} adversary */
function makePicker({ levels: [min, max], classes }) {
  const levels = make("select", { "aria-label": say("filter_level"), autocomplete: "off" });
  levels.add(new Option(say("all_levels"), ""));
  for (let level = min; level <= max; level++) {
    levels.add(new Option(say("level_number", { level }), String(level)));
  }
  const ranks = make("select", { "aria-label": say("filter_class"), autocomplete: "off" });
  ranks.add(new Option(say("all_classes"), ""));
  for (const rank of classes) ranks.add(new Option(BOOK.classes[rank][0], rank));
  return make("div", { class: "picker" }, levels, ranks);
}

/** Without a group, the block is as it was printed. @param {HTMLElement} block @param {Group | null} group */
function showAs(block, group) {
  for (const old of all(".picked", block)) old.remove();
  const [stats, abilities] = (group && adversaryOf(group[0])?.as[group[3]]) ?? [[], []];

  for (const part of all("[data-role=stats], [data-role=courage]", block)) {
    part.hidden = Boolean(group);
  }
  // An ability's table follows it, and their heading comes before them all.
  let ability = -1;
  for (const part of all("[data-role=abilities]", block)) {
    if (part.matches(".field")) ability++;
    const isHad = ability < 0 ? abilities.length > 0 : abilities.includes(ability);
    part.hidden = Boolean(group) && !isHad;
  }
  if (!group) return;

  const [, printed, dice] = courageOf(group);
  const courage = statBox([say("courage"), printed, dice[1].length ? dice : null]);
  courage.className = "courage";
  const boxes = stats.map((place) => statBox(BOOK.stats[place]));
  const rank = `${say("level_number", { level: group[2] })} · ${BOOK.classes[group[3]][0]}`;
  const tracks = button(say("track"), () => track([meet(group, "average")]));
  tracks.classList.add("main");

  const bar = make("div", { class: "bar picked" }, make("b", {}, rank), tracks);
  const numbers = make("dl", { class: "stats picked" }, courage, ...boxes);
  (block.querySelector("[data-role=stats]") ?? block.firstElementChild)?.after(bar, numbers);
}

/** @param {[label: string, value: string, dice: Dice | null]} stat */
function statBox([label, value, dice]) {
  const text = dice ? tappable(make("span", { "data-dice": JSON.stringify(dice) }, value)) : value;
  return make("div", {}, make("dt", {}, label), " ", make("dd", {}, text));
}
