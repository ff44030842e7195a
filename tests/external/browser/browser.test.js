// Drives the built page and the live preview in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const eemc = process.env.EEMC;
const scratch = mkdtempSync(join(tmpdir(), "eemc-browser-"));
cpSync(new URL("../../../content", import.meta.url), scratch, { recursive: true });
const pack = join(scratch, "soggy-fen");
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

test("print has two columns and whole stat blocks", async () => {
  const page = await open("srd");
  await page.emulateMedia({ media: "print" });
  const style = (selector, name) => page.evaluate(`getComputedStyle(document.querySelector("${selector}")).${name}`);
  assert.deepEqual([await style("main section", "columnCount"), await style(".entry", "breakInside")], ["2", "avoid"]);
});

test("the preview reloads in place, and shows an error over the last good page", async (t) => {
  const server = spawn(eemc, ["serve", pack, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const address = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//)[0];
  const page = await browser.newPage();
  await page.goto(address);
  await page.waitForSelector("#adversary-mud-grumbler");
  await page.evaluate("scrollTo(0, 3000)");
  const file = join(pack, "adversaries.toml");
  const edited = readFileSync(file, "utf8").replace("with eyebrows", "with whiskers");
  writeFileSync(file, edited);
  await page.waitForSelector("text=with whiskers");
  await page.waitForFunction("scrollY === 3000");

  writeFileSync(file, `${edited}\n[[condition]]\nname = "Damp"\n"<b>hp" = 3\n`);
  await page.waitForSelector("#eemc-faults >> text=has no key `<b>hp`");
  await page.reload();
  await page.waitForSelector("#eemc-faults >> text=unknown-key");
  assert.ok(await page.isVisible("text=with whiskers"));
  writeFileSync(file, edited);
  await page.waitForSelector("#eemc-faults", { state: "hidden" });

  const status = async (options) => (await once(get(address, options), "response"))[0].resume().statusCode;
  const asked = [{ path: "/eem.toml" }, { path: "/../srd/eem.toml" }, { headers: { host: "example.com" } }];
  assert.deepEqual(await Promise.all(asked.map(status)), [404, 404, 403]);
});
