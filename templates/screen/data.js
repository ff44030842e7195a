// What the compiler hands the script, and the words that the script says.
/* global HANDED_BOOK, HANDED_STYLES -- the arguments of the function that holds these modules */

/**
 * @typedef {[bonus: number, pools: [count: number, sides: number, factor: number][]]} Dice
 * @typedef {[who: string, count: Dice, level: number, rank: string, column?: number]} Group
 *   The adversaries of a level tag. `who` is a key of `adversaries`, or else plain words. `rank` is
 *   their Class, and `column` the one of its table that the tag is in.
 * @typedef {[average: number, printed: string, dice: Dice]} Courage
 *
 * @typedef {object} Rolls A table's `data-rolls`.
 * @property {string} die As it is printed.
 * @property {Dice} dice
 * @property {number} cap The most that a modifier adds or takes.
 * @property {number} picks How often it is rolled.
 * @property {number[]} [steps] The totals, if a modifier counts along them.
 * @property {[from: number, row: number | null][]} bands The first also takes all lower totals.
 * @property {{then?: string[], groups?: Group[]}[]} [rows] What follows from each row.
 * @property {number} [columns] How many hold results, if not one.
 * @property {boolean} [each] Whether each column is rolled apart.
 * @property {[line: number, cell: number][]} [places] Where each row starts, if not in order.
 *
 * @typedef {object} Adversary
 * @property {string} name
 * @property {[min: number, max: number]} levels
 * @property {string[]} classes
 * @property {number} extra Its key in `courage`.
 * @property {string[]} abilities
 * @property {Record<string, [stats: number[], abilities: number[]]>} as Places, by Class.
 *
 * @typedef {object} Book
 * @property {string} id Each edition has its own, and so its own tracker.
 * @property {Record<string, string | Record<string, string>>} labels
 * @property {{chained: number, courages: number, modifier: number}} most
 * @property {Record<string, [title: string, letter: string]>} classes
 * @property {[name: string, anchor: string][]} conditions
 * @property {Record<number, Record<string, Courage[]>>} courage By extra, Class and Level.
 * @property {[label: string, value: string, dice: Dice | null][]} stats
 * @property {Record<string, Adversary>} adversaries By anchor.
 * @property {Record<string, {name: string, rolls: Rolls, titles: string[]}>} tables
 *   Those that are not printed, by anchor.
 */

/** @type {Book} */
export const BOOK = HANDED_BOOK;
/** @type {string} */
export const STYLES = HANDED_STYLES;

/**
 * A label with its placeholders filled. The compiler hands over those that a call names in place.
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function say(key, values = {}) {
  const label = BOOK.labels[key];
  const form = typeof label === "string" ? label : (label[plural(values.count)] ?? label.other);
  return form.replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/** @param {string | number} count */
function plural(count) {
  const [language] = document.documentElement.lang.match(/^[a-z]{2,3}\b/i) ?? [];
  return new Intl.PluralRules(language).select(Number(count));
}

/** @param {string} who @returns {Adversary | undefined} */
export function adversaryOf(who) {
  return Object.hasOwn(BOOK.adversaries, who) ? BOOK.adversaries[who] : undefined;
}

/** @param {Group} group */
export function nameOf([who]) {
  return adversaryOf(who)?.name ?? who;
}

/** @param {Group} group */
export function courageOf([who, , level, rank]) {
  return BOOK.courage[adversaryOf(who)?.extra ?? 0][rank][level];
}
