import { BEASTS, buffers, POND } from "../packs";
import { expect, test } from "../studio";
import { choose, open, outlineOf, settled, source, tab } from "./steps";

test("entries are duplicated, reordered and deleted, and each step can be undone", async ({
  studio,
  page,
}) => {
  await studio.start();
  const names = outlineOf(studio, "Adversaries");

  await choose(studio, "Actions for Grey Heron", "Duplicate");
  await expect(names).toHaveText(["Grey Heron", "Copy of Grey Heron", "Old Pike"]);
  await settled(studio);
  await studio.row("Old Pike").dragTo(studio.row("Grey Heron"));
  await expect(names).toHaveText(["Old Pike", "Grey Heron", "Copy of Grey Heron"]);

  await open(studio, "Grey Heron");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(names).toHaveText(["Old Pike", "Copy of Grey Heron", "Grey Heron"]);
  await settled(studio);
  await page.keyboard.press("Delete");
  await expect(names).toHaveText(["Old Pike", "Copy of Grey Heron"]);

  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await expect(studio.field("Name")).toHaveValue("Grey Heron");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  expect(await source(studio, "beasts.toml")).toBe(BEASTS);
});

test("a search finds one of a thousand entries, whatever its accents", async ({ studio, page }) => {
  const entries = Array.from(
    { length: 1000 },
    (_, at) => `[[condition]]\nname = "Damp ${at}"\ndescription = "Wet."\n`,
  );
  await studio.start({ ...POND, "damp.toml": entries.join("\n").replace("Damp 777", "Trempé") });

  await page.getByRole("searchbox").fill("TREMPE");
  await expect(page.locator(".outline-row")).toHaveText(["Trempé"]);
  await page.keyboard.press("Enter");
  await expect(studio.field("Name")).toHaveValue("Trempé");
});

test("the selection stays on its entry when another tab deletes the one before", async ({
  studio,
}) => {
  await studio.start();
  await open(studio, "Old Pike");
  const other = await studio.anotherTab();
  await open(other, "Grey Heron");
  await choose(other, "More actions", "Delete");

  await expect(studio.row("Grey Heron")).toHaveCount(0);
  await expect(studio.field("Name")).toHaveValue("Old Pike");
});

test("the book's preview goes to the selection, and then stays where it is scrolled", async ({
  studio,
}) => {
  await studio.startExample();
  await tab(studio, "Book").click();
  await open(studio, "Fen Dangers");
  await expect(studio.preview.getByRole("heading", { name: "Fen Dangers" })).toBeInViewport();

  await studio.preview.evaluate(() => window.scrollTo(0, 500));
  await studio.field("Description").fill("Mind how you go.");
  await expect(studio.preview).toContainText("Mind how you go.");
  expect(await studio.preview.evaluate(() => window.scrollY)).toBe(500);
});

test("the PDF's preview turns to the selection's page", async ({ studio, page }) => {
  await studio.startExample();
  await open(studio, "Fen Dangers");
  await tab(studio, "PDF").click();

  await expect(page.locator(".pdf-page").first()).toBeAttached();
  await expect(page.locator(".pdf-page").first()).not.toBeInViewport();
  await expect(page.locator(".pdf-page canvas").first()).toBeAttached();
});

test("a chapter's copy is a file of its own, which moves and goes by itself", async ({
  studio,
  page,
}) => {
  await studio.start();
  await open(studio, "Welcome");
  await choose(studio, "More actions", "Duplicate");
  await expect(page.locator(".editor-title")).toContainText("welcome-copy.md");

  await choose(studio, "More actions", "Move up");
  expect(await source(studio, "eem.toml")).toContain('["welcome-copy.md", "welcome.md"]');
  await choose(studio, "More actions", "Delete");
  await settled(studio);
  expect(await studio.source()).toEqual(buffers(POND));
});
