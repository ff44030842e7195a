// Tables and dice.
/* global document -- in functions that run in the page */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as h from "./harness.js";

h.testOnBoth("a tap rolls a table, lights its row and follows `then`", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  const table = page.locator("#encounter_table-at-the-ford table");
  // The row; two toads and their Courage; and the purse, twice.
  const d6 = [3, 4, 6, 6, 1, 1, 6, 5].map((face) => [face, 6]);
  await h.loadDice(page, [1, 4], [1, 4], ...d6);
  await press(table.getByText("A duck."));

  assert.deepEqual(await Promise.all((await page.locator("#roll .step").all()).map(h.words)), [
    "1 At the Ford d4 1d4+1 Toll Toads (L2-B) want paying. Then roll on Purse. " +
      "2 × Toll Toad (L2-B) Courage 9, 14",
    "2 Purse 2d6 Buttons.",
    "11 Purse 2d6 A pearl.",
  ]);
  const lit = await page.locator("main tr.rolled td:first-child").allTextContents();
  assert.deepEqual(lit, ["1", "2–5", "10–12"]);
  await h.assertAccessible(page);

  await press(page.locator("#roll").getByRole("button", { name: "Close" }));
  assert.equal(await page.locator(".rolled, #roll:visible").count(), 0);
});

h.testOnBoth("modifiers and Advantage apply, within the cap", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  await press(page.locator("#table-wading").getByRole("button", { name: "Roll d12" }));
  await page.getByRole("spinbutton", { name: "Modifier" }).fill("4");
  await press(page.getByRole("button", { name: "Modifier +1" }));
  await press(page.getByLabel("Advantage", { exact: true }));
  await h.loadDice(page, [2, 12], [7, 12]);
  await press(page.getByRole("button", { name: "Roll again" }));
  assert.equal(
    await h.words(page.locator("#roll .step")),
    "10 Wading d12 +3, capped, Advantage, rolled 2 · 7 Across.",
  );
});

h.testOnBoth("dice in prose and in stats are rolled", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  await h.loadDice(page, [6, 6], [3, 6], [5, 6]);
  await press(page.getByRole("button", { name: "2d6+1" }));
  assert.equal(await h.words(page.locator("#roll .step")), "10 2d6+1");

  await page.locator("#adversary-toll-toad .stats").getByText("1d6").press("Enter");
  assert.equal(await h.words(page.locator("#roll .step")), "5 1d6");
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate("document.activeElement.textContent"), "1d6");
});

h.testOnBoth("a Markdown table under a die is rolled, even in halves", async (t, device, press) => {
  const chapter = "# One\n\n## Luck\n\n| d4 | Find | d4 | Find |\n| - | - | - | - |\n" +
    "| 1 | Mud | 3 | Two Bandits (L1-G) |\n| 2 | Reeds | 4 | Eels |\n";
  const page = await h.open(t, h.build(h.FORD, { "one.md": chapter }), device);
  await h.loadDice(page, [3, 4]);
  await press(page.getByText("Reeds"));
  assert.equal(
    await h.words(page.locator("#roll .step")),
    "3 Luck d4 Two Bandits (L1-G) 2 × Bandit (L1-G) Courage 1, 1",
  );
  assert.deepEqual(await page.locator(".rolled").allTextContents(), ["Two Bandits (L1-G)"]);
});

const INNS = ["", "roll_each = true"].map((each, at) => `
[[table]]
name = "Inns ${at}"
die = "d2"
columns = ["Sign", "Keeper"]
${each}
rows.1 = { cells = ["The Eel", "A Troll (L1-B)"], then = ["Weather"] }
rows.2 = ["The Boot", "Aunt Bo"]`).join("") + `
[[table]]
name = "Weather"
die = "d2"
rows = ["Rain.", "Fog."]`;

h.testOnBoth("columns are rolled together, or each apart", async (t, device, press) => {
  const book = h.build(h.FORD, { "ford.toml": INNS, "one.md": "# One", "two.md": "# Two" });
  const page = await h.open(t, book, device);
  const steps = async () => Promise.all((await page.locator("#roll .step").all()).map(h.words));
  await h.loadDice(page, [2, 2]);
  await press(page.locator("#table-inns-0 .die"));
  assert.deepEqual(await steps(), ["2 Inns 0 d2 Sign · The Boot Keeper · Aunt Bo"]);

  // Only the first column's row leads on, and only a rolled cell brings its adversaries.
  await page.keyboard.press("Escape");
  await h.loadDice(page, [1, 2], [2, 2], [2, 2], [2, 2], [1, 2], [4, 6]);
  await press(page.locator("#table-inns-1 .die"));
  assert.deepEqual(await steps(), [
    "1 Inns 1 d2 Sign · The Eel Then roll on Weather.",
    "2 Weather d2 Fog.",
    "2 d2 Keeper · Aunt Bo",
  ]);
  await press(page.getByRole("button", { name: "Roll again" }));
  assert.deepEqual(await steps(), [
    "2 Inns 1 d2 Sign · The Boot",
    "1 d2 Keeper · A Troll (L1-B) 1 × Troll (L1-B) Courage 4",
  ]);
  assert.deepEqual(await page.locator(".rolled").allTextContents(), ["A Troll (L1-B)", "The Boot"]);
});

test("a table that is not printed is followed, by its rows' titles alone", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  await h.loadDice(page, [2, 4], [7, 12], [1, 6]);
  await page.click("#encounter_table-at-the-ford .die");
  const steps = await Promise.all((await page.locator("#roll .step").all()).map(h.words));
  assert.deepEqual(steps.slice(1), ["7 Travel Check d12 A Bump in the Road", "1 Bump in the Road d6 Lost"]);
});

test("the page's odds are those of `eemc odds`, over every way that the dice fall", async (t) => {
  const book = h.build(h.FORD);
  const page = await h.open(t, book);
  for (const [name, sides, modifier, flags] of [
    ["Wading", [12], 5, ["advantage"]],
    ["Wading", [12], -2, ["disadvantage"]],
    ["Wading", [12], 0, ["advantage", "disadvantage"]],
    ["Flotsam", [6, 6], 4, []],
    ["Flotsam", [6, 6], -7, []],
    ["Tide", [6, 4], 0, ["advantage"]],
    ["Tide", [6, 4], 3, []],
    ["Tide", [6, 4], -2, []],
  ]) {
    const options = [`--modifier=${modifier}`, ...flags.map((flag) => `--${flag}`), "--format=json"];
    const odds = JSON.parse(execFileSync(h.eemc, ["odds", name, ...options], { cwd: book.folder }));

    const dice = flags.length === 1 ? [...sides, ...sides] : sides;
    const shares = await page.evaluate(everyFall, { name, dice, modifier, flags });
    const rounded = (share) => share.toFixed(12);
    assert.deepEqual(shares.map(rounded), odds.rows.map(({ chance }) => rounded(chance)), `${name} ${options}`);
  }
});

/**
 * The share of all falls that lights each row.
 * @param {{name: string, dice: number[], modifier: number, flags: string[]}} roll
 */
function everyFall({ name, dice, modifier, flags }) {
  const table = document.querySelector(`#table-${name.toLowerCase()} table`);
  table.click();
  const form = document.querySelector("#roll form");
  const [advantage, disadvantage, number] = form.querySelectorAll("input");
  advantage.checked = flags.includes("advantage");
  disadvantage.checked = flags.includes("disadvantage");
  number.value = modifier;

  const rows = Array.from(table.tBodies[0].rows);
  const counts = rows.map(() => 0);
  const falls = dice.reduce((ways, sides) => ways * sides);
  for (let fall = 0; fall < falls; fall++) {
    let [rest, die] = [fall, 0];
    Math.random = () => {
      const [sides, face] = [dice[die], rest % dice[die++]];
      rest = Math.floor(rest / sides);
      return (face + 0.5) / sides;
    };
    form.requestSubmit();
    rows.forEach((row, at) => (counts[at] += row.matches(".rolled")));
  }
  return counts.map((count) => count / falls);
}
