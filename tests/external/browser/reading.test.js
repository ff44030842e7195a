// The page on small screens, in the dark, on paper and without JavaScript.
/* global document, getComputedStyle -- in functions that run in the page */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as h from "./harness.js";

const DARK_THEME = '[theme]\nbackground = "#1b1b22"\ntext = "#eeeeee"\n';
const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

/** The text of each printed page, as lines. */
async function printed(page) {
  const input = await page.pdf({ preferCSSPageSize: true });
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input }).toString();
  return text.split("\f").map((page) => page.trim().split("\n"));
}

test("a phone without JavaScript shows everything, at its own width", async (t) => {
  const page = await h.open(t, h.build(h.FEN), { ...h.SMALL_PHONE, javaScriptEnabled: false });
  assert.equal(await page.locator(".entry:visible").count(), await page.locator(".entry").count());
  assert.equal(await page.locator(":is(input, select, button):not([disabled]):visible").count(), 0);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
});

test("a picture that is stored once shows in each place without JavaScript", async (t) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="48"><rect width="40" height="48" fill="teal"/></svg>';
  const chapter = "![Once](once.svg)\n\n![Twice](twice.svg)\n\n![Twice](twice.svg)\n";
  const book = h.build(h.FORD, { "one.md": chapter, "once.svg": svg, "twice.svg": svg });
  const page = await h.open(t, book, { javaScriptEnabled: false });
  const [inline, ...shared] = await page.locator("main img").all();
  assert.equal(shared.length, 2);
  const expected = await inline.screenshot();
  for (const picture of shared) assert.deepEqual(await picture.screenshot(), expected);
});

test("at 320 px, every stat block of the SRD fits, and its Courage can be read", async (t) => {
  const page = await h.open(t, h.build(h.SRD), h.SMALL_PHONE);
  const faults = await page.evaluate(() => {
    const boxes = document.querySelectorAll(".adversary, .adversary :is(.stats, .stats div, .grid td, .scroll)");
    const spills = Array.from(boxes).filter((box) => box.scrollWidth > box.clientWidth);
    const cramped = Array.from(document.querySelectorAll(".grid td + td")).filter((cell) => {
      const words = document.createRange();
      words.selectNodeContents(cell);
      const gap = cell.offsetWidth - words.getBoundingClientRect().width;
      return gap < 5 || parseFloat(getComputedStyle(cell).fontSize) < 13;
    });
    return [...spills, ...cramped].map((box) => box.outerHTML.slice(0, 80));
  });
  assert.deepEqual(faults, []);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
});

test("at 320 px, a long word in the title is whole, and the panels fit", async (t) => {
  const manifest = readFileSync(join(h.FORD, "eem.toml"), "utf8");
  const book = h.build(h.FORD, { "eem.toml": manifest.replace("The Ford", "Dwimmercraftiestnesses") });
  const page = await h.open(t, book, h.SMALL_PHONE);
  const { x, width } = await page.locator("h1").boundingBox();
  assert.ok(x >= 0 && x + width <= 320);

  await page.getByText("(L3-B)").first().tap();
  await page.getByRole("button", { name: "Track" }).tap();
  await page.locator("#tracker .tag").tap();
  await page.locator("#peek .courage [data-dice]").tap();
  const spills = (all) => all.filter((box) => box.scrollWidth > box.clientWidth).map(({ id }) => id);
  assert.deepEqual(await page.locator("html, h1, .panel").evaluateAll(spills), []);
});

test("a book in another language has its words, and may run right to left", async (t) => {
  const labels = 'track = "עקוב"\n';
  const page = await h.open(t, h.fordWith('language = "he"', { "theme/labels.toml": labels }), h.PHONE);
  await page.getByText("(L3-B)").first().tap();
  await page.getByRole("button", { name: "עקוב" }).tap();
  const left = async (selector) => (await page.locator(selector).boundingBox()).x;
  assert.ok((await left("#tracker .who")) > (await left("#tracker input")));
  assert.ok((await left("#to-contents")) > (await left("#search")));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
});

test("the first Tab offers to skip to the text", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  await page.keyboard.press("Tab");
  assert.ok((await page.getByRole("link", { name: "Skip to the text" }).boundingBox()).y >= 0);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate("document.activeElement.textContent"), "2d6+1");
});

h.testOnBoth("the reader's dark mode is followed, legibly", async (t, device, press) => {
  const page = await h.open(t, h.build(h.FORD), { ...device, colorScheme: "dark" });
  assert.equal(await paper(page), "rgb(28, 24, 21)");
  await h.loadDice(page, [1, 4]);
  await press(page.locator("#encounter_table-at-the-ford .die"));
  await h.assertAccessible(page);
});

test("an author's colours are kept in dark mode", async (t) => {
  for (const book of [
    h.fordWith('[theme]\naccent = "#2f5d3a"\n'),
    h.build(h.FORD, { "theme/extra.css": ".entry { background: white }" }),
  ]) {
    assert.equal(await paper(await h.open(t, book, { colorScheme: "dark" })), "rgb(251, 245, 230)");
  }
});

h.testOnBoth("a dark page gets a legible accent, and prints dark on white", async (t, device) => {
  const page = await h.open(t, h.fordWith(DARK_THEME), device);
  assert.equal(await paper(page), "rgb(27, 27, 34)");
  await h.assertAccessible(page);

  await page.emulateMedia({ media: "print" });
  const brightest = await page.locator("h1, h3, td, .subtitle").evaluateAll((all) => {
    const canvas = document.createElement("canvas").getContext("2d");
    const lightness = (element) => {
      canvas.fillStyle = getComputedStyle(element).color;
      canvas.fillRect(0, 0, 1, 1);
      return canvas.getImageData(0, 0, 1, 1).data[1];
    };
    return Math.max(...all.map(lightness));
  });
  assert.ok(brightest < 110, `${brightest} of 255 is pale`);
});

test("print has two columns, and a wide table whole", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  const lines = (await printed(page)).flat();
  assert.ok(lines.includes("Market Freezing Blustering Hailstones Glowering Brightening Starless Lastcolumn"));
  assert.ok(!lines.some((line) => /All Levels|only the part/.test(line)));

  await page.emulateMedia({ media: "print" });
  const style = (selector, name) => page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${name}`);
  assert.deepEqual([await style(".chapter", "columnCount"), await style(".entry", "breakInside")], ["2", "avoid"]);
});

test("print strands no section's heading, wherever the page ends", async (t) => {
  const page = await h.open(t, h.build(h.FORD));
  const headings = await page.locator("main h2").allTextContents();
  for (const inches of [0, 1.5, 3, 4.5, 6, 7.5]) {
    await page.locator(".title-page").evaluate((title, inches) => (title.style.marginTop = `${inches}in`), inches);
    const lastLines = (await printed(page)).map((lines) => lines.at(-1));
    assert.deepEqual(lastLines.filter((line) => headings.includes(line)), [], `${inches} inches down`);
  }
});

test("a filtered print says so", async (t) => {
  const page = await h.open(t, h.build(h.FORD), h.LAPTOP, "#?q=toad&level=2");
  const text = (await printed(page)).flat().join(" ");
  assert.match(text, /This is only the part of the book that matches: toad · Level 2\./);
  assert.doesNotMatch(text, /Flotsam/);
});
