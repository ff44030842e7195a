import { fileURLToPath } from "node:url";
import type { Locator } from "@playwright/test";
import { zipSync } from "fflate";
import { PNG, POND } from "../packs";
import { expect, test } from "../studio";
import { add, choose, faultCount, open, picker, settled, source, tab } from "./steps";

const MILL = `[[location]]
name = "The Mill"
image = "mill.svg"
secret = "The miller is an eel."

[[location.area]]
name = "Porch"

[[location.area]]
name = "Loft"
`;
const PLAN = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><path d="M9 9h380v180H9z" fill="tan"/></svg>`;

test("a hex map is painted and keyed, by pointer and by keyboard", async ({ studio, page }) => {
  await studio.start();
  await add(studio, "Hex map", "The Fen");
  await studio.button("Start the map").click();

  const hexes = page.locator(".hex-targets polygon");
  const tool = (name: string): Locator => page.locator(".brushes").getByRole("button", { name });
  await expect(hexes).toHaveCount(48);
  await tool("Forest").click();
  await hexes.nth(1).hover();
  await page.mouse.down();
  await hexes.nth(2).hover();
  await page.mouse.up();
  await settled(studio);

  await tool("Water").click();
  await page.getByRole("application").press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(page.getByText("0302, Water")).toBeVisible();
  await hexes.nth(1).hover();
  await expect(page.getByText("0201, Forest")).toBeVisible();
  await studio.expectAccessible();

  await tool("Key a hex").click();
  await hexes.nth(10).click();
  await expect(studio.preview).toContainText("0302");
  await page.getByRole("spinbutton", { name: "Rows" }).fill("3");
  await page.keyboard.press("Enter");
  await expect(hexes).toHaveCount(24);
  await expect(faultCount(studio)).toContainText("No faults");
});

test("an area's key is pinned on the picture with a click", async ({ studio, page }) => {
  await studio.start({ ...POND, "mill.toml": MILL, "mill.svg": PLAN });
  await open(studio, "The Mill");
  await studio.button("Place a pin").first().click();

  const picture = studio.dialog.getByRole("application");
  await picture.click({ position: { x: 100, y: 100 } });
  await studio.button("2 Loft").click();
  await picture.press("Shift+ArrowRight");
  await expect(page.locator(".pin")).toHaveText(["1", "2"]);
  await studio.expectAccessible();
  await studio.button("Done").click();

  const text = await source(studio, "mill.toml");
  expect(text).toContain('name = "Porch"\nat = [25, 50]');
  expect(text).toContain('name = "Loft"\nat = [60, 50]');
});

test("a table gains columns, and its rows gain cells", async ({ studio, page }) => {
  const inns = '[[table]]\nname = "Inns"\ndie = "d2"\ncolumns = ["Sign"]\nrows.1 = ["The Eel"]\n';
  await studio.start({ ...POND, "inns.toml": inns });
  await open(studio, "Inns");
  await studio.field("Columns 2").fill("Keeper");
  await studio.field("Row 1: Keeper").fill("Aunt Bo");
  await studio.field("Row 2: Sign").fill("The Boot");
  await studio.field("Row 2: Keeper").fill("Nobody");

  await expect(page.frameLocator(".preview iframe").getByRole("row")).toContainText([
    /Sign\s*Keeper/,
    /The Eel\s*Aunt Bo/,
    /The Boot\s*Nobody/,
  ]);
  await expect(faultCount(studio)).toContainText("No faults");
});

test("the players' edition lacks a secret, and a chapter kept from them", async ({
  studio,
  page,
}) => {
  await studio.start({
    ...POND,
    "truth.md": "# The Truth\n\nThe heron did it.\n",
    "eem.toml": POND["eem.toml"].replace('"]', '", "truth.md"]'),
  });
  await studio.write("Welcome", "\n");
  await choose(studio, "Insert a box or a break", /^Secret/);
  await page.keyboard.type("The reeds bite.");
  await studio.row("The Truth").click();
  await choose(studio, "Actions for The Truth", "Keep from players");
  await expect(studio.row("The Truth").getByRole("img", { name: "For the GM only" })).toBeVisible();

  await studio.button("Publish").click();
  const download = (): Promise<void> => studio.button("Download Web page").click();
  const full = (await studio.download(download)).bytes.toString();
  await tab(studio, "Players' edition").click();
  const players = await studio.download(download);

  expect(players.name).toBe("pond-players.html");
  expect(players.bytes.toString()).toContain("Mind the reeds.");
  for (const secret of ["The reeds bite.", "The heron did it."]) {
    expect(full).toContain(secret);
    expect(players.bytes.toString()).not.toContain(secret);
  }
});

test("the fights follow an edit, and the party's numbers", async ({ studio, page }) => {
  await studio.start();
  const hardest = page.locator(".fights button").last();
  const share = async (): Promise<number> => Number(/\d+/.exec(await hardest.innerText())?.[0]);
  await expect.poll(share).toBeGreaterThan(90);

  await studio.field("Dread").fill("9d12");
  await expect.poll(share).toBeLessThan(90);
  await page.locator(".party").getByLabel("Courage").fill("500");
  await expect.poll(share).toBeGreaterThan(90);

  await page.locator(".party").getByLabel("Courage").fill("lots");
  await expect(page.locator(".balance .notice")).toContainText("Courage");
});

test("an entry is copied as a picture", async ({ studio, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await studio.start();
  await choose(studio, "More actions", "Copy as picture");
  await expect(page.getByText("Copied Grey Heron as a picture.")).toBeVisible();

  const types = await page.evaluate(async () => (await navigator.clipboard.read())[0]?.types);
  expect(types).toEqual(["image/png"]);
  const { name, bytes } = await studio.download(() => studio.button("Download").click());
  expect([name, bytes.subarray(0, 8)]).toEqual(["grey-heron.png", PNG.subarray(0, 8)]);
});

test("a Word document becomes a pack", async ({ studio }) => {
  const paragraph = (text: string, style = ""): string =>
    `<p><pPr>${style}</pPr><r><t>${text}</t></r></p>`;
  const word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const body = paragraph("The Weir", '<outlineLvl w:val="0"/>') + paragraph("Mind the eels.");
  const xml = `<document xmlns="${word}" xmlns:w="${word}"><body>${body}</body></document>`;

  await studio.open();
  await studio.choose({ "weir.docx": zipSync({ "word/document.xml": Buffer.from(xml) }) });
  await studio.button("Make a new pack of it all").click();
  await studio.ready();
  await studio.row("The Weir").last().click();
  await expect(studio.textEditor).toContainText("Mind the eels.");
});

test("a new pack can print the SRD's summaries", async ({ studio }) => {
  await studio.open();
  await studio.button(/^New pack/).click();
  await expect(studio.dialog).toContainText("model-written");
  await studio.dialog.getByRole("checkbox").check();
  await studio.button("Create").click();
  await studio.ready();
  expect(await source(studio, "eem.toml")).toMatch(/^srd_text = true/m);
});

test("the book's own words are changed in a file of labels", async ({ studio }) => {
  await studio.start();
  await open(studio, "Title and settings");
  await choose(studio, "More actions", /^Change the book's own words/);
  await expect(studio.textEditor).toContainText("[words]");

  await studio.textEditor.fill('[words]\ndread = "Fright"\n');
  await open(studio, "Old Pike");
  await expect(studio.preview).toContainText("Fright");
});

test("a font is added to the pack", async ({ studio, page }) => {
  await studio.start();
  await open(studio, "Title and settings");
  await studio.button("Folder of fonts").click();
  const chooser = page.waitForEvent("filechooser");
  await studio.button("Add a font").click();
  await (
    await chooser
  ).setFiles(fileURLToPath(new URL("../../../templates/fonts/Symbols.ttf", import.meta.url)));

  await expect(picker(studio, "Folder of fonts")).toHaveValue("fonts");
  expect(await source(studio, "eem.toml")).toContain('fonts = "fonts"');
  expect(Object.keys(await studio.source())).toContain("fonts/Symbols.ttf");
  await expect(faultCount(studio)).toContainText("No faults");
});
