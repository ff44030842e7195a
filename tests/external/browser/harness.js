// One browser for all tests, and the books that they open.
/* global axe, requestAnimationFrame -- in functions that run in the page */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/**
 * @typedef {import("node:test").TestContext} TestContext
 * @typedef {import("playwright-core").Page} Page
 * @typedef {import("playwright-core").Locator} Locator
 * @typedef {import("playwright-core").BrowserContextOptions} Device
 * @typedef {{folder: string, url: string}} Book
 */

export const eemc = process.env.EEMC ?? "eemc";
export const scratch = mkdtempSync(join(tmpdir(), "eemc-browser-"));
const executablePath = execFileSync("which", ["chromium"]).toString().trim();
export const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const LAPTOP = { viewport: { width: 1280, height: 760 } };

/** @param {string} path From the project's folder. */
export function project(path) {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export const FORD = project("tests/external/browser/pack");
export const SRD = project("content/srd");
export const FEN = project("content/soggy-fen");

/** @type {Map<string, Book>} */
const books = new Map();

/**
 * Builds a copy of a pack, once.
 * @param {string} source
 * @param {Record<string, string>} files Put in place of its own.
 * @returns {Book}
 */
export function build(source, files = {}) {
  const key = JSON.stringify([source, files]);
  if (books.has(key)) return books.get(key);

  const folder = mkdtempSync(join(scratch, "pack-"));
  cpSync(source, folder, { recursive: true, filter: (path) => !path.endsWith("/build") });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  execFileSync(eemc, ["build", folder, "--to", "html"], { stdio: "pipe" });
  const [, id] = readFileSync(join(folder, "eem.toml"), "utf8").match(/^id = "(.*)"/m);
  books.set(key, { folder, url: pathToFileURL(join(folder, "build", `${id}.html`)).href });
  return books.get(key);
}

/** The Ford, with more lines at the end of its manifest. @param {string} lines */
export function fordWith(lines, files = {}) {
  const manifest = readFileSync(join(FORD, "eem.toml"), "utf8");
  return build(FORD, { "eem.toml": manifest + lines, ...files });
}

/**
 * The test fails if the page throws, or asks anything of the network.
 * @param {TestContext} t @param {Book} book @param {Device} device
 */
export async function open(t, book, device = LAPTOP, fragment = "") {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(book.url + fragment);
  return page;
}

/**
 * One test on a phone and one on a laptop. `press` taps or clicks.
 * @param {string} name
 * @param {(t: TestContext, device: Device, press: (what: Locator) => Promise<void>) => Promise<void>} body
 */
export function testOnBoth(name, body) {
  test(`${name}, on a phone`, (t) => body(t, PHONE, (what) => what.tap()));
  test(`${name}, on a laptop`, (t) => body(t, LAPTOP, (what) => what.click()));
}

const AXE = readFileSync(new URL("node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

/** @param {Page} page @param {string} within */
export async function assertAccessible(page, within = "html") {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(
    (within) => axe.run(within, { resultTypes: ["violations"] }),
    within,
  );
  const told = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  assert.deepEqual(told, []);
}

/** The next dice show these faces. @param {Page} page @param {[face: number, sides: number][]} faces */
export function loadDice(page, ...faces) {
  return page.evaluate((faces) => {
    const shares = faces.map(([face, sides]) => 1 - (face - 0.5) / sides);
    Math.random = () => shares.shift() ?? 0.999;
  }, faces);
}

/** Its words, with single spaces. @param {Locator} locator */
export async function words(locator) {
  return (await locator.innerText()).replace(/\s+/g, " ").trim();
}

/** How far down the screen it is, once that has stopped changing. @param {Locator} locator */
export function settledTop(locator) {
  return locator.evaluate(async (element) => {
    let [top, still] = [NaN, 0];
    while (still < 5) {
      await new Promise(requestAnimationFrame);
      const now = element.getBoundingClientRect().top;
      [top, still] = [now, now === top ? still + 1 : 0];
    }
    return top;
  });
}

/** @param {Locator} locator @param {number} top */
export async function assertAt(locator, top) {
  const now = await settledTop(locator);
  assert.ok(Math.abs(now - top) <= 1.5, `it is ${now} px down the screen, and not ${top}`);
}
