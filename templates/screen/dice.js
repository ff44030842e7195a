// Throws dice, and finds the row that a total gives.
import { BOOK, courageOf } from "./data.js";

/**
 * @import { Dice, Group, Rolls } from "./data.js"
 * @typedef {{modifier: number, advantage: boolean, disadvantage: boolean}} Terms
 * @typedef {Terms & {capped: boolean, naturals: number[], total: number}} Throw
 * @typedef {{group: Group, count: number, courage: number[]}} Met
 */

/** @type {Terms} */
export const NO_TERMS = { modifier: 0, advantage: false, disadvantage: false };

/** @param {Dice} dice */
export function rollDice([bonus, pools]) {
  let total = bonus;
  for (const [count, sides, factor] of pools) {
    for (let die = 0; die < count; die++) total += factor * Math.ceil((1 - Math.random()) * sides);
  }
  return total;
}

/** @param {Rolls} rolls @param {Terms} asked @returns {Throw} */
export function throwFor(rolls, asked) {
  const modifier = clamp(asked.modifier, -rolls.cap, rolls.cap);
  const advantage = asked.advantage && !asked.disadvantage;
  const disadvantage = asked.disadvantage && !asked.advantage;

  const naturals = [rollDice(rolls.dice)];
  if (advantage || disadvantage) naturals.push(rollDice(rolls.dice));
  const kept = advantage ? Math.max(...naturals) : Math.min(...naturals);

  const { steps } = rolls;
  const total = steps
    ? steps[clamp(steps.indexOf(kept) + modifier, 0, steps.length - 1)]
    : kept + modifier;
  const capped = modifier !== asked.modifier;
  return { modifier, advantage, disadvantage, capped, naturals, total };
}

/** @param {Rolls} rolls @param {number} total */
export function rowFor({ bands }, total) {
  const next = bands.findIndex(([from], at) => at > 0 && from > total);
  return bands[(next < 0 ? bands.length : next) - 1][1];
}

/**
 * Rolls how many there are, and gives each its Courage.
 * @param {Group} group
 * @param {"rolled" | "average"} sort
 * @returns {Met}
 */
export function meet(group, sort) {
  const count = Math.max(0, rollDice(group[1]));
  const [average, , dice] = courageOf(group);
  const length = Math.min(count, BOOK.most.courages);
  const courage = Array.from({ length }, () => (sort === "rolled" ? rollDice(dice) : average));
  return { group, count, courage };
}

/** @param {number} number @param {number} least @param {number} most */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}
