// Search, the filters, and the reader's place.
/* global document, scrollBy -- in functions that run in the page */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as h from "./harness.js";

const names = (page) => page.locator("main .entry:visible h3").allTextContents();
const boxes = (page) =>
  Promise.all(["#search", "#kind", "#level", "#class"].map((box) => page.inputValue(box)));

test("search and filters narrow the entries and the contents", async (t) => {
  const page = await h.open(t, h.build(h.SRD));
  await page.fill("#search", "HECKLE");
  assert.deepEqual(await names(page), ["Troll"]);
  assert.equal(await page.locator("nav ul ul a:visible").count(), 1);
  await page.fill("#search", "");
  await page.selectOption("#kind", "condition");
  assert.equal((await names(page)).length, 18);
  await page.selectOption("#kind", "");
  await page.selectOption("#level", "9");
  await page.selectOption("#class", "goon");
  const goons = await names(page);
  assert.ok(goons.includes("Bandit") && !goons.includes("Troll") && !goons.includes("Gremlin"));
  await page.fill("#search", "zzz");
  assert.equal(await page.textContent("#found"), "No entry matches.");
});

h.testOnBoth("an exact name comes first, and the rest show the words", async (t, device) => {
  const page = await h.open(t, h.build(h.SRD), device);
  const before = await names(page);
  await page.fill("#search", "prone");
  assert.equal((await names(page))[0], "Prone");
  assert.ok((await h.settledTop(page.locator("#condition-prone"))) < 300);
  const hits = await page.locator(".hit").count();
  assert.ok(hits >= 7);
  assert.equal(await page.locator(".hit:has(mark:text-is('PRONE'))").count(), hits);
  await h.assertAccessible(page, "#results");

  await page.getByRole("button", { name: "Clear the search" }).click();
  assert.deepEqual(await names(page), before);
});

h.testOnBoth("search covers chapters, and ignores accents and dashes", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), device);
  await page.fill("#search", "1-6 trespassers");
  assert.deepEqual(await names(page), ["Toll Toad"], "it is embedded twice, and counts once");
  assert.equal(await page.textContent("#found"), `1 of ${await page.locator(".entry[id]").count()} entries`);

  await page.fill("#search", "MÁRMALADE turtle");
  assert.match(await h.words(page.locator(".hit")), /^Stepping Stones .*turtle who dislikes marmalade/);
  assert.deepEqual(await page.locator(".hit mark").allTextContents(), ["turtle", "marmalade"]);
  await h.assertAccessible(page);
  await press(page.locator(".hit a"));
  assert.equal(await page.textContent(":target"), "Stepping Stones");
  assert.ok(await page.getByText("Eleven stones").isVisible());
});

test("on a phone the search is in reach, and clearing it returns to the place", async (t) => {
  const page = await h.open(t, h.build(h.SRD), h.PHONE, "#adversary-troll");
  const troll = page.locator("#adversary-troll");
  await h.settledTop(troll);
  await page.evaluate("scrollBy(0, 123)");
  const top = await h.settledTop(troll);
  assert.ok((await h.settledTop(page.locator("#search"))) >= 0);

  await page.locator("#search").pressSequentially("pro");
  await page.getByRole("button", { name: "Clear the search" }).tap();
  assert.equal(await page.inputValue("#search"), "");
  await h.assertAt(troll, top);
});

h.testOnBoth("the filters live in the address", async (t, device) => {
  const book = h.build(h.SRD);
  const page = await h.open(t, book, device);
  await page.selectOption("#level", "2");
  await page.selectOption("#class", "champion");
  assert.equal(new URL(page.url()).hash, "#?level=2&class=champion");
  const shown = await names(page);

  await page.goto(h.build(h.FORD).url);
  await page.goBack();
  assert.deepEqual([await boxes(page), await names(page)], [["", "", "2", "champion"], shown]);
  await page.goBack();
  assert.deepEqual(await boxes(page), ["", "", "", ""]);
  assert.ok((await names(page)).length > shown.length);

  await page.goto(`${book.url}#nowhere%?q=heckle&kind=nonsense`);
  assert.deepEqual([await boxes(page), await names(page)], [["heckle", "", "", ""], ["Troll"]]);
});

/** A thousand entries of many heights, each with a link to one of another kind. */
function longBook() {
  const entries = Array.from({ length: 500 }, (_, at) => {
    const text = "It drips. ".repeat((at * 37) % 90);
    return (
      `[[condition]]\nname = "Mood ${at}"\ndescription = "See [[Thing ${(at * 7) % 500}]]. ${text}"\n` +
      `[[table]]\nname = "Thing ${at}"\ndie = "d2"\nrows = ["Mud. ${text}", "Reeds."]\n`
    );
  });
  const manifest = '[pack]\nid = "long"\nname = "Long"\nversion = "1.0.0"\n';
  return h.build(h.FORD, { "eem.toml": manifest, "ford.toml": entries.join(""), "one.md": "", "two.md": "" });
}

h.testOnBoth("in a long book, links, Back and a reload are exact", async (t, device, press) => {
  const page = await h.open(t, longBook(), device, "#condition-mood-300?kind=condition");
  const mood = page.locator("#condition-mood-300");
  const margin = await h.settledTop(mood);
  assert.ok(margin >= 0 && margin < 80);
  await page.evaluate(() => scrollBy(0, -150));
  const top = await h.settledTop(mood);

  await press(mood.locator("a"));
  if (device.isMobile) await press(page.locator("#peek .leaves"));
  await h.assertAt(page.locator("#table-thing-100"), margin);
  assert.equal(await page.inputValue("#kind"), "");
  const laidOut = await page.evaluate(() => {
    const names = Array.from(document.querySelectorAll("main h3"));
    return names.filter((name) => name.checkVisibility({ contentVisibilityAuto: true })).length;
  });
  assert.ok(laidOut < 60, `${laidOut} of 1,000 entries are laid out`);

  await page.goBack();
  await h.assertAt(mood, top);
  assert.equal(await page.inputValue("#kind"), "condition");
  await page.reload();
  await h.assertAt(mood, top);

  await page.fill("#search", "mood 317");
  assert.equal(await page.locator("main .entry:not([hidden]) h3").first().textContent(), "Mood 317");
  await page.getByRole("button", { name: "Clear the search" }).click();
  assert.equal(await page.getAttribute("#condition-mood-316 + .entry", "id"), "condition-mood-317");
  assert.equal(await page.locator("main [hidden]:not(#results), nav [hidden]").count(), 0);
});
