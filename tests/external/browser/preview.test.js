// Drives the live preview in headless Chromium.
/* global document, getComputedStyle, innerHeight -- in functions that run in the page */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { assertAt, browser, eemc, scratch, settledTop } from "./harness.js";

/** @typedef {import("node:test").TestContext} TestContext */

const FAULT = '[[condition]]\nname = "Damp"\n"<b>hp" = 3\n';

/** A copy of the example pack. */
function example() {
  const folder = mkdtempSync(join(scratch, "pack-"));
  cpSync(new URL("../../../content/soggy-fen", import.meta.url), folder, { recursive: true });
  mkdirSync(join(folder, "theme"), { recursive: true });
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => writeFileSync(join(folder, name), text);
  /** @type {(name: string, old: string, text: string) => void} */
  const replace = (name, old, text) =>
    write(name, readFileSync(join(folder, name), "utf8").replace(old, text));
  return { folder, write, replace };
}

/** @param {TestContext} t @param {string} folder */
async function serve(t, folder, options = ["--port", "0"]) {
  const server = spawn(eemc, ["serve", folder, ...options]);
  t.after(() => server.kill("SIGKILL"));
  const address = new URL(String(await once(server.stdout, "data")).split(" ")[1]);
  const stop = async () => {
    server.kill();
    await once(server, "exit");
  };
  return { server, address, stop };
}

/** @param {TestContext} t @param {URL} address */
async function open(t, address) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(address.href);
  return page;
}

test("the page reloads in place, and an error shows over the last good one", async (t) => {
  const pack = example();
  const page = await open(t, (await serve(t, pack.folder)).address);
  assert.equal(await page.evaluate("document.compatMode"), "CSS1Compat");
  assert.equal(await page.getAttribute("html", "lang"), "en");
  await page.evaluate("scrollTo(0, 3000)");
  pack.replace("adversaries.toml", "with eyebrows", "with whiskers");
  await page.waitForSelector("text=with whiskers");
  await page.waitForFunction("scrollY === 3000");

  pack.write("fault.toml", FAULT);
  await page.waitForSelector("#eemc-faults >> text=has no key `<b>hp`");
  await page.reload();
  await page.waitForSelector("#eemc-faults >> text=unknown-key");
  assert.ok(await page.isVisible("text=with whiskers"));
  pack.write("fault.toml", "");
  await page.waitForSelector("#eemc-faults", { state: "hidden" });
});

test("a save keeps the filters, and the place among what they show", async (t) => {
  const pack = example();
  const page = await open(t, (await serve(t, pack.folder)).address);
  await page.selectOption("#kind", "adversary");
  await page.evaluate("scrollBy(0, 900)");
  const entry = page.locator("main .entry:visible").nth(1);
  const top = await settledTop(entry);

  pack.write("more.toml", '[[condition]]\nname = "Muddy"\ndescription = "Drips."\n');
  await page.waitForSelector("#condition-muddy", { state: "attached" });
  await page.waitForLoadState();
  assert.equal(await page.inputValue("#kind"), "adversary");
  assert.ok(await page.isHidden("#condition-muddy"));
  await assertAt(entry, top);
});

test("nothing in a theme's page ends the reloading or hides the faults", async (t) => {
  const pack = example();
  const page = await open(t, (await serve(t, pack.folder)).address);
  const spoilers = [
    "<!-- never closed",
    "<script>",
    "<textarea>",
    "<plaintext>",
    '<base href="/elsewhere/">',
    "<script>onload = () => document.documentElement.replaceChildren(document.head)</script>",
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`,
  ];
  for (const [number, spoiler] of [...spoilers, ""].entries()) {
    pack.write("theme/page.html", `<!doctype html><title>${number}</title>${spoiler}<p>Mud`);
    await page.waitForFunction((title) => document.title === title, String(number));
    pack.write("fault.toml", FAULT);
    await page.locator("#eemc-faults pre", { hasText: "unknown-key" }).waitFor();
    pack.write("fault.toml", "");
  }
});

test("a theme's styles do not reach the faults", async (t) => {
  const pack = example();
  pack.write(
    "theme/extra.css",
    `* { color: red !important; background: red !important; font-size: 1px !important }
     html { transform: scale(0.5); visibility: hidden }
     pre, details, html > :not(body) { display: none !important; opacity: 0 !important }
     body::after { content: ""; position: fixed; inset: 0; z-index: 99999; visibility: visible }`,
  );
  const page = await open(t, (await serve(t, pack.folder)).address);
  pack.write("fault.toml", FAULT);
  const report = page.locator("#eemc-faults pre");
  await report.waitFor();

  const looks = await report.evaluate((element) => {
    const { color, backgroundColor, fontSize } = getComputedStyle(element);
    const onTop = document.elementFromPoint(30, innerHeight - 30);
    return [color, backgroundColor, fontSize, onTop?.id];
  });
  assert.deepEqual(looks, ["rgb(246, 239, 226)", "rgba(0, 0, 0, 0)", "13px", "eemc-faults"]);
});

test("a suspended preview says so, until it goes on", async (t) => {
  const { server, address } = await serve(t, example().folder);
  const page = await open(t, address);
  server.kill("SIGSTOP");
  await page.waitForSelector("#eemc-faults >> text=not answering");
  server.kill("SIGCONT");
  await page.waitForSelector("#eemc-faults", { state: "hidden" });
});

test("a restart keeps the page and the reader's place, even with errors", async (t) => {
  const pack = example();
  const { address, stop } = await serve(t, pack.folder);
  const page = await open(t, address);
  await page.evaluate("scrollTo(0, 3000)");
  await stop();
  await page.waitForSelector("#eemc-faults >> text=has stopped");

  pack.write("fault.toml", FAULT);
  await serve(t, pack.folder, ["--port", address.port]);
  await page.waitForSelector("#eemc-faults >> text=unknown-key");
  assert.equal(await page.evaluate("scrollY"), 3000);

  await page.reload();
  await page.waitForSelector("text=once it has no errors");
  pack.write("fault.toml", "");
  await page.waitForSelector("text=with eyebrows");
  await page.waitForFunction("scrollY === 3000");
});

test("the terminal says that the usual port is taken", async (t) => {
  const squatter = createServer().listen(4336, "127.0.0.1");
  t.after(() => squatter.close());
  // If another program has the port, it is just as taken.
  await once(squatter, "listening").catch(() => {});

  const { server, address } = await serve(t, example().folder, []);
  assert.notEqual(address.port, "4336");
  assert.match(String(await once(server.stderr, "data")), /^Port 4336 is taken/);
});
