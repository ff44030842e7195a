// Callouts, areas, maps and sheets.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as h from "./harness.js";

const CHAPTER = `# The Mill

> [!secret]
> The miller is a [[Troll]].

> [!handout] A note
> Back in five minutes.[^late]

> [!note] Flour
> It burns.

- [x] Oil the wheel
- [ ] Find [[The Mill#Loft]]

[^late]: He never is.
`;

const ENTRIES = `
[[location]]
name = "The Mill"
area = [
  { name = "Porch", read = "The wheel creaks.", exits = ["Loft"] },
  { name = "Loft", text = "An owl guards the sacks.", secret = "It is stuffed." },
]

[[hex_map]]
name = "The Vale"
grid = """\n${"f . . f . . f . . f . . f . . f . . f .\n".repeat(12)}"""
legend = { "." = "plains", f = "forest" }
hex = [
  { at = "1006", name = "The Stump", text = "A heron waits." },
  { at = "1106", name = "The Pool", text = "It is deep." },
]

[[npc]]
name = "Aunt Bo"
stats = "Bandit (L3-B)"
home = "The Mill"
gm_only = true

[[shop]]
name = "Sundries"
stock = [{ name = "Rope", slots = 1, cost = "copper" }]
${["Nettle", "Bram"].map((name) => `
[[character]]
name = "${name}"
class = "Eel Catcher"
level = 1
attributes = { vim = 2, vigor = 1, knack = 0, knowhow = -1 }
courage = 15
dread = "1d6"
equipment = ["Rope (1)", "Lantern (1)", "Net (2)", "Hat (0)"]
abilities = [{ name = "Tickle", text = "${"Eels come when called. ".repeat(12)}" }]
quest = "To be the last line of the sheet."`).join("")}
`;

const adventure = () => h.build(h.FORD, { "one.md": CHAPTER, "two.md": "# End", "ford.toml": ENTRIES });

for (const [name, device] of [
  ["at 320 px in the dark", { ...h.SMALL_PHONE, colorScheme: "dark" }],
  ["on a laptop", h.LAPTOP],
]) {
  test(`an adventure's parts fit, and are accessible, ${name}`, async (t) => {
    const page = await h.open(t, adventure(), device);
    const spills = (all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
    assert.deepEqual(await page.locator("html, .entry, .stats div, .scroll, .map").evaluateAll(spills), []);
    await h.assertAccessible(page);
  });
}

test("a link to an area shows that area alone, and search leads to it", async (t) => {
  const page = await h.open(t, adventure(), h.PHONE);
  await page.locator(".story li a").tap();
  assert.match(await h.words(page.locator("#peek .excerpt")), /^2\. Loft An owl .* It is stuffed\.$/);

  await page.fill("#search", "owl");
  await page.getByRole("link", { name: "The Mill · 2. Loft" }).tap();
  const top = await h.settledTop(page.locator("#location-the-mill--loft:focus"));
  assert.ok(top > 50 && top < 700);
});

h.testOnBoth("a footnote is read where it is cited", async (t, device, press) => {
  const page = await h.open(t, adventure(), device);
  await press(page.locator(".note-mark"));
  assert.equal(await h.words(page.locator("#peek .excerpt")), "1 He never is.");
});

test("the players' edition does not show the GM's tracker", async (t) => {
  const book = adventure();
  const page = await h.open(t, book);
  await page.getByText("(L3-B)").click();
  await page.getByRole("button", { name: "Track" }).click();

  execFileSync(h.eemc, ["build", book.folder, "--to=html", "--edition=players"], { stdio: "pipe" });
  await page.goto(book.url.replace(".html", "-players.html"));
  assert.ok(await page.isHidden("#tracker"));
  await page.goto(book.url);
  assert.ok(await page.isVisible("#tracker"));
});

test("on a phone a map is enlarged for a finger, and a hex shows its key", async (t) => {
  const page = await h.open(t, adventure(), h.SMALL_PHONE);
  await page.getByRole("button", { name: "Enlarge" }).tap();
  const stump = page.locator(".spot").first();
  assert.ok((await stump.boundingBox()).width >= 43);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
  await stump.tap();
  assert.match(await h.words(page.locator("#peek .excerpt")), /The Stump .*A heron waits\.$/);
});

test("each character is printed whole, on a page of its own", async (t) => {
  const page = await h.open(t, adventure());
  const input = await page.pdf({ preferCSSPageSize: true });
  const pages = execFileSync("pdftotext", ["-", "-"], { input }).toString().split("\f");
  const sheets = pages.filter((text) => /Nettle|Bram/.test(text)).map((text) => text.trim());
  assert.equal(sheets.length, 2);
  assert.match(sheets[0], /^(Characters\s+)?Nettle[^]*last line of the sheet\.$/);
  assert.match(sheets[1], /^Bram[^]*last line of the sheet\.$/);
});
