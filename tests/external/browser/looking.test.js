// Looks at links and level tags, the picker, and the tracker.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as h from "./harness.js";

const story = (page) => page.locator("div.story").first();

test("a tap on a link shows its entry, and the page stays where it is", async (t) => {
  const page = await h.open(t, h.build(h.FORD), h.PHONE);
  const link = story(page).getByText("DAMP");
  const top = await h.settledTop(link);
  await link.tap();
  assert.match(await h.words(page.locator("#peek")), /Damp Condition You cannot catch fire/);
  await h.assertAt(link, top);
  await h.assertAccessible(page, "#dock");

  await page.getByRole("link", { name: "Go to it" }).tap();
  assert.equal(await page.getAttribute(":target", "id"), "condition-damp");
  assert.ok(await page.isHidden("#peek"));
  await page.goBack();
  await h.assertAt(link, top);
});

test("a mouse that rests on a link shows it, and a click follows it", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  await story(page).getByText("far bank").hover();
  await page.locator("#peek", { hasText: "Nettles grow here" }).waitFor();
  await page.mouse.move(5, 5);
  await page.locator("#peek").waitFor({ state: "hidden" });

  await story(page).getByText("DAMP").click();
  assert.equal(await page.getAttribute(":target", "id"), "condition-damp");
});

h.testOnBoth("a level tag shows its adversary at that Level and Class", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  const peek = page.locator("#peek");
  await press(story(page).getByText("(L3-B)"));
  const toad = await h.words(peek);
  assert.match(toad, /Level 3 · Bruiser Track Courage 14 \(3d6\+3\) Parley 1 Attack \+1 .* Dread 1d6/i);
  assert.match(toad, /Gulp.*Sulk.*The target is sorry/);
  assert.doesNotMatch(toad, /Toad King/);
  await h.assertAccessible(page);

  await page.keyboard.press("Escape");
  await press(story(page).getByText("(L2-G)"));
  assert.match(await h.words(peek), /Bandit .*Level 2 · Goon Track Courage 2 .* Ambush/i);
  assert.doesNotMatch(await h.words(peek), /Bandit Leader/);

  await page.keyboard.press("Escape");
  await press(story(page).getByText("(L4-C)"));
  assert.match(await h.words(peek), /Old Margery Level 4 · Champion Track Courage 26 \(4d12\)$/i);
});

h.testOnBoth("a stat block's picker agrees with `eemc show`", async (t, device) => {
  const book = h.build(h.FORD);
  const page = await h.open(t, book, device);
  const block = page.locator("#adversary-toll-toad");
  const whole = await h.words(block);
  for (const [level, rank] of [["1", "goon"], ["4", "bruiser"], ["6", "champion"]]) {
    await block.getByLabel("Level").selectOption(level);
    await block.getByLabel("Class").selectOption(rank);
    const options = ["--as", `L${level}-${rank[0]}`, "--format", "json"];
    const one = JSON.parse(execFileSync(h.eemc, ["show", "Toll Toad", ...options], { cwd: book.folder }));

    const [courage, , attack, , , dread] = await block.locator("dd:visible").allTextContents();
    assert.deepEqual([parseInt(courage), Number(attack), dread], [one.courage[0].average, one.attack, one.dread]);
    const titles = await block.locator(".field:visible strong").allTextContents();
    assert.deepEqual(titles.map((title) => title.replace(/( \(.*)?\.$/, "")), one.abilities.map(({ name }) => name));
  }
  await block.getByLabel("Level").selectOption("");
  assert.equal(await h.words(block), whole);
});

h.testOnBoth("the tracker starts in one tap, and survives a reload", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  const tracker = page.locator("#tracker");
  const courages = () => tracker.locator("input").evaluateAll((all) => all.map(({ value }) => value));
  await press(story(page).getByText("(L2-G)"));
  await press(page.getByRole("button", { name: "Track" }));
  assert.deepEqual(await courages(), ["2", "2"]);

  await press(tracker.locator("summary"));
  await h.loadDice(page, [3, 4]);
  await press(page.locator("#encounter_table-at-the-ford .die"));
  await press(page.getByRole("button", { name: "Track" }));
  await press(page.getByRole("button", { name: "1 less Courage for Pirate 3" }));
  await page.getByRole("spinbutton", { name: "Courage of Bandit 1" }).fill("7");
  await page.getByLabel("Add a Condition to Bandit 2").selectOption("Damp");
  await h.assertAccessible(page);

  await page.reload();
  assert.equal(await h.words(tracker.locator("summary")), "Tracker 4 of 5 standing");
  if (device.isMobile) await press(tracker.locator("summary"));
  assert.deepEqual(await courages(), ["7", "2", "1", "1", "0"]);
  assert.equal(await h.words(tracker.locator("li:nth-child(2) .chip a")), "Damp");

  await press(tracker.getByRole("button", { name: "Clear" }));
  assert.deepEqual(await courages(), []);
  await press(tracker.getByRole("button", { name: "Undo" }));
  assert.equal((await courages()).length, 5);
});

test("without storage the tracker works, and says that it will not last", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  await page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0");
  await story(page).getByText("(L3-B)").click();
  await page.getByRole("button", { name: "Track" }).click();
  assert.match(await h.words(page.locator("#tracker")), /Toll Toad.*a reload will empty the tracker/);
});

test("a link to the SRD gives numbers, and with `srd_text` the summary", async (t) => {
  const look = async (page, text) => {
    await story(page).getByText(text, { exact: true }).tap();
    const shown = await h.words(page.locator("#peek"));
    await page.keyboard.press("Escape");
    return shown;
  };
  const plain = await h.open(t, h.build(h.FORD), h.PHONE);
  assert.match(await look(plain, "STUNNED"), /Stunned Actions lost: 1/);
  assert.match(await look(plain, "Troll"), /Troll .*Courage \d+/i);

  const page = await h.open(t, h.fordWith("srd_text = true"), h.PHONE);
  assert.match(await look(page, "STUNNED"), /You forfeit your next Action.* From the SRD\./);
  assert.match(await look(page, "[cleave]"), /\[cleave\] .{20,} Traits from the SRD/);
});
