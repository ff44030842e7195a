// Drives the built page in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const eemc = process.env.EEMC;
const scratch = mkdtempSync(join(tmpdir(), "eemc-browser-"));
cpSync(new URL("../../../content", import.meta.url), scratch, { recursive: true });
const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"]).toString().trim() });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

async function open(id, options = {}) {
  execFileSync(eemc, ["build", join(scratch, id), "--to", "html"], { stdio: "ignore" });
  const page = await browser.newPage(options);
  page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
  await page.goto(pathToFileURL(join(scratch, id, "build", `${id}.html`)).href);
  return page;
}
const names = (page) => page.locator(".entry:visible h3").allTextContents();

test("search and filters narrow the entries and the contents", async () => {
  const page = await open("srd");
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

test("search ignores accents, and a link to a hidden entry clears it", async () => {
  const page = await open("soggy-fen");
  await page.fill("#search", "grumbler eyebrows");
  assert.deepEqual(await names(page), ["Mud Grümbler"]);
  const link = page.locator("a.condition:visible").first();
  assert.ok((await link.getAttribute("title")).length > 20);
  await link.click();
  assert.ok(await page.locator(":target").isVisible());
});

test("a phone without JavaScript shows everything, at its own width", async () => {
  const page = await open("soggy-fen", { javaScriptEnabled: false, viewport: { width: 360, height: 700 } });
  assert.equal(await page.locator(".entry:visible").count(), await page.locator(".entry").count());
  assert.ok(!(await page.isVisible("#search")));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("a picture that is stored once shows in each place without JavaScript", async () => {
  const folder = join(scratch, "maps");
  mkdirSync(folder);
  writeFileSync(join(folder, "eem.toml"), '[pack]\nid = "maps"\nname = "Maps"\nversion = "1.0.0"\nchapters = ["one.md"]\n');
  writeFileSync(join(folder, "one.md"), "![Once](once.svg)\n\n![Twice](twice.svg)\n\n![Twice](twice.svg)\n");
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="48"><rect width="40" height="48" fill="teal"/></svg>';
  for (const name of ["once.svg", "twice.svg"]) writeFileSync(join(folder, name), svg);

  const page = await open("maps", { javaScriptEnabled: false });
  const [inline, ...shared] = await page.locator("main img").all();
  assert.equal(shared.length, 2);
  const expected = await inline.screenshot();
  for (const picture of shared) assert.deepEqual(await picture.screenshot(), expected);
});

test("print has two columns and whole stat blocks", async () => {
  const page = await open("srd");
  await page.emulateMedia({ media: "print" });
  const style = (selector, name) => page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${name}`);
  assert.deepEqual([await style("main section", "columnCount"), await style(".entry", "breakInside")], ["2", "avoid"]);
});
