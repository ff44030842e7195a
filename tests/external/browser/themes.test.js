// Themes that were copied from the first release, and pages that lack what the script looks for.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import * as h from "./harness.js";

const FILES = ["page.html", "entry.html", "style.css", "search.js"];
const released = (name) => readFileSync(h.project(`tests/fixtures/released-theme/${name}`), "utf8");

for (let mix = 1; mix < 2 ** FILES.length; mix++) {
  const copied = FILES.filter((_, at) => mix & (1 << at));
  test(`the released ${copied.join(", ")} can be searched and played from`, async (t) => {
    const files = Object.fromEntries(copied.map((name) => [`theme/${name}`, released(name)]));
    const page = await h.open(t, h.build(h.FORD, files), { ...h.PHONE, colorScheme: "dark" });
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
    const isDark = (await page.evaluate("getComputedStyle(document.body).color")) !== "rgb(43, 33, 24)";
    assert.equal(isDark, !copied.includes("style.css"));

    await page.getByText("(L3-B)").first().tap();
    assert.match(await h.words(page.locator("#peek")), /Courage 14 .* Sulk/i);
    await page.keyboard.press("Escape");

    await page.fill("#search", "trespassers");
    assert.equal(await page.textContent("main .entry:visible h3"), "Toll Toad");
    await page.locator("#adversary-toll-toad a.condition").tap();
    await page.getByRole("link", { name: "Go to it" }).tap();
    assert.ok(await page.isVisible("#condition-damp:target"));
  });
}

test("a page with nothing but its entries and the script can be played from", async (t) => {
  const bare = `<!doctype html><meta charset="utf-8">
    {% for section in sections %}{% for entry in section.entries %}{{ entry.rendered }}{% endfor %}{% endfor %}
    <script>{{ script }}</script>`;
  const page = await h.open(t, h.build(h.FORD, { "theme/page.html": bare }));
  await page.click("#table-wading .die");
  assert.ok((await page.locator("#roll").boundingBox()).y < h.LAPTOP.viewport.height);
});

test("the script's modules, which share one scope, declare no name twice", () => {
  const folder = h.project("templates/screen");
  const code = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  const names = code.join("\n").match(/(?<=^(export )?(function|const|let) )\w+/gm);
  assert.deepEqual(names.filter((name, at) => names.indexOf(name) !== at), []);
});
