import { BEASTS, PNG, POND } from "../packs";
import { expect, test } from "../studio";
import { choose, faultCount, give, open, option, settled, source, tab } from "./steps";

test("form and text edit one file, with one undo history", async ({ studio, page }) => {
  const beasts = `\uFEFF${BEASTS.replaceAll("\n", "\r\n")}`;
  await studio.start({ ...POND, "beasts.toml": beasts });
  await studio.field("Dread").fill("1d4");
  await tab(studio, "Text").click();
  await expect(studio.textEditor).toContainText('dread = "1d4"');

  await studio.textEditor.press("ControlOrMeta+End");
  await page.keyboard.type("block = 2\n");
  await tab(studio, "Form").click();
  await expect(studio.field("Name")).toHaveValue("Old Pike");
  await expect(studio.field("Block")).toHaveValue("2");
  expect(await source(studio, "beasts.toml")).toBe(`${beasts.replace("1d6", "1d4")}block = 2\r\n`);

  await page.keyboard.press("ControlOrMeta+z");
  await expect(studio.field("Block")).toHaveValue("");
  await tab(studio, "Text").click();
  await studio.textEditor.press("ControlOrMeta+z");
  await expect(studio.textEditor).toContainText('dread = "1d6"');
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(studio.textEditor).toContainText('dread = "1d4"');
});

test("a file with a syntax error opens as text, at the error", async ({ studio, page }) => {
  await studio.start({ ...POND, "beasts.toml": BEASTS.replace('"1d8"', "1d8") });
  await open(studio, "beasts.toml");
  await expect(page.locator(".cm-activeLine")).toHaveText("dread = 1d8");

  await page.locator(".text-broken .fault").getByRole("button").click();
  await expect(studio.textEditor).toContainText('dread = "1d8"');
  await open(studio, "Old Pike");
  await tab(studio, "Form").click();
  await expect(studio.field("Dread")).toHaveValue("1d8");
});

test("the language server completes, underlines and mends", async ({ studio, page }) => {
  await studio.start();
  await tab(studio, "Text").click();
  await studio.textEditor.press("ControlOrMeta+End");
  await page.keyboard.type("vuln");
  await option(studio, "vulnerabilities").click();
  await expect(studio.textEditor).toContainText("vulnerabilities =");

  await page.keyboard.press("Shift+Home");
  await page.keyboard.insertText('combat = "It is STUNED."');
  await page.locator(".cm-lintRange", { hasText: "STUNED" }).hover();
  await page.locator(".cm-diagnosticAction", { hasText: "STUNNED" }).click();
  await expect(studio.textEditor).toContainText("It is STUNNED.");
  await expect(faultCount(studio)).toContainText("No faults");
});

test("hover, definition and rename reach across files", async ({ studio, page }) => {
  await studio.start({
    ...POND,
    "beasts.toml": BEASTS.replace("every lure.", "every <img src=x> lure."),
    "welcome.md": "# Welcome\n\nMind the [[Old Pike]]\n",
  });
  await open(studio, "Welcome");
  const link = studio.textEditor.getByText("Old Pike");

  await link.hover();
  await expect(page.locator(".cm-lsp-hover-tooltip")).toContainText(
    "It has seen every <img src=x> lure.",
  );

  await link.click();
  await page.keyboard.press("F12");
  await expect(page.locator(".cm-activeLine")).toHaveText('name = "Old Pike"');

  await page.keyboard.press("F2");
  await expect(page.getByLabel("New name")).toHaveValue("Old Pike");
  await page.keyboard.type("Elder Pike\n");
  await expect(studio.row("Elder Pike")).toBeVisible();
  expect(await source(studio, "welcome.md")).toContain("[[Elder Pike]]");
});

test("a chapter is written with the toolbar, and takes pasted and dropped pictures", async ({
  studio,
  page,
}) => {
  await studio.start();
  await choose(studio, "Add", /^Chapter/);
  await page.keyboard.type("The Mill\n");
  await expect(studio.textEditor).toBeFocused();

  await page.keyboard.type("The wheel");
  await studio.button("Heading").click();
  await page.keyboard.type("\n\nIt is ");
  await studio.button("Bold").click();
  await page.keyboard.type("stuck");
  await page.keyboard.press("End");
  await studio.button("Entry").click();
  await option(studio, "Old Pike").click();

  await give(studio.textEditor, "paste", { file: { name: "wheel.png", bytes: [...PNG] } });
  await expect(studio.preview.getByRole("img", { name: "wheel" })).toBeAttached();
  await give(studio.textEditor, "drop", { file: { name: "mill race.png", bytes: [...PNG] } });
  await expect(studio.preview.getByRole("img", { name: "mill race" })).toBeAttached();
  await give(studio.textEditor, "drop", { file: { name: "scan.tiff", bytes: [1] } });
  await expect(page.locator(".toast")).toContainText("scan.tiff is not a picture");

  await expect(studio.preview.getByRole("heading")).toContainText([
    "The Mill",
    "The wheel",
    "Old Pike",
  ]);
  await expect(studio.preview.locator("strong", { hasText: "stuck" })).toBeVisible();
  await settled(studio);
  await expect(faultCount(studio)).toContainText("No faults");
});

test("a long chapter's preview goes to what is being typed", async ({ studio }) => {
  await studio.start({ ...POND, "welcome.md": `# Welcome\n\n${"Reeds.\n\n".repeat(80)}` });
  await open(studio, "Welcome");
  await expect(studio.preview).toContainText("Reeds.");
  await studio.write("Welcome", "The far bank.");
  await expect(studio.preview.getByText("The far bank.")).toBeInViewport();
});
