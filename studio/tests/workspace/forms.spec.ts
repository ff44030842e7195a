import { BEASTS, MANIFEST, PNG, POND } from "../packs";
import { expect, test } from "../studio";
import { add, choose, faultCount, give, open, option, picker, settled, source } from "./steps";

test("a form changes one value, and leaves every comment as it was", async ({ studio }) => {
  const beasts = BEASTS.replace("attack = +1", "attack = +1   # its beak");
  await studio.start({ ...POND, "beasts.toml": beasts });
  await studio.field("Attack").press("ArrowUp");
  await studio.field("Dread").fill("1d4");

  const wanted = beasts.replace("+1   #", "+2   #").replace("1d6", "1d4");
  expect(await source(studio, "beasts.toml")).toBe(wanted);
});

test("fast typing in the middle of a field keeps every character and the caret", async ({
  studio,
  page,
}) => {
  await studio.start();
  const typed = ' "quite" \\ é 🦆 and  ';
  await studio.field("Description").press("Home");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type(typed);
  await settled(studio);
  await page.keyboard.type("then", { delay: 40 });

  await expect(studio.field("Description")).toHaveValue(`It${typed}then stands very still.`);
  await settled(studio);
  await studio.saved();
  await page.reload();
  await expect(studio.field("Description")).toHaveValue(`It${typed}then stands very still.`);
});

test("a fault shows at its field, with a button for the fix, and in the list", async ({
  studio,
  page,
}) => {
  await studio.start();
  await studio.field("Combat").fill("It chases [[Old Pyke]].");
  await expect(faultCount(studio)).toContainText("1 error");

  await open(studio, "Old Pike");
  await faultCount(studio).click();
  await page.locator(".fault-list").getByRole("button", { name: "Grey Heron" }).click();
  await expect(studio.field("Combat")).toBeFocused();

  const field = page.locator(".field", { has: page.getByLabel("Combat", { exact: true }) });
  await field.getByRole("button", { name: /Old Pike/ }).click();
  await expect(studio.field("Combat")).toHaveValue("It chases [[Old Pike]].");
  await expect(faultCount(studio)).toContainText("No faults");
});

test("prose completes links, traits and Conditions", async ({ studio, page }) => {
  await studio.start();
  await studio.field("Combat").click();
  for (const [typed, name] of Object.entries({
    "[[old": "Old Pike",
    " has [clea": "cleave",
    " and is STU": "STUNNED",
  })) {
    await page.keyboard.type(typed);
    await option(studio, name).click();
  }
  await expect(studio.field("Combat")).toHaveValue("[[Old Pike]] has [cleave] and is STUNNED");
});

test("renaming mends links, and catches no others on the way", async ({ studio, page }) => {
  const chapter = "# Welcome\n\nThe [[Grey Heron]] eyes the [[Old Pike]] and a [[Crane]].\n";
  await studio.start({ ...POND, "welcome.md": chapter });

  await studio.field("Name").selectText();
  await page.keyboard.type("Old Pike");
  await expect(page.locator(".sheet")).toContainText("The name stays as it was");
  await studio.field("Name").selectText();
  await page.keyboard.type("Crane");
  await expect(studio.row("Crane")).toBeVisible();
  await page.keyboard.type(" Fly");

  expect(await source(studio, "welcome.md")).toBe(chapter.replace("Grey Heron", "Crane Fly"));
});

test("a variant of the SRD's shows what it inherits, until it has its own", async ({
  studio,
  page,
}) => {
  await studio.start();
  await studio.button("Browse the SRD").click();
  await page.keyboard.type("bandit");
  await expect(page.frameLocator("dialog iframe").locator("h3").first()).toHaveText("Bandit");
  await studio.button("Make a variant").click();

  await expect(picker(studio, "Based on")).toHaveValue("Bandit");
  await expect(studio.field("Dread")).toHaveValue("");
  await expect(studio.field("Dread")).toHaveAttribute("placeholder", /^\d?d\d/);
  await studio.field("Dread").fill("1d10");
  await expect(studio.preview).toContainText("1d10");

  await studio.button("Change Hidden Archers").click();
  await studio.field("Text").fill("They are geese.");
  await expect(studio.preview).toContainText("Hidden Archers. They are geese.");
});

test("a pack builds on a data pack, and links to its entries", async ({ studio, page }) => {
  await studio.startExample();
  await studio.button("Publish").click();
  const { name, bytes } = await studio.download(() => studio.button(/^Download Data pack/).click());

  await studio.start();
  await studio.button("Browse the SRD").click();
  const chooser = page.waitForEvent("filechooser");
  await studio.button("Build on a data pack…").click();
  await (await chooser).setFiles({ name, mimeType: "application/json", buffer: bytes });
  await expect(studio.dialog.getByText("Toll Heron")).toBeAttached();
  await studio.button("Close").click();

  await studio.field("Social").fill("It envies the [[Toll Heron]].");
  await expect(studio.preview).toContainText("It envies the Toll Heron.");
  await expect(faultCount(studio)).toContainText("No faults");
});

test("the manifest has a form, with lists and a cover", async ({ studio, page }) => {
  await studio.start();
  await open(studio, "Title and settings");
  await studio.field("Authors 1").click();
  await page.keyboard.type("A. Duck\nA. Coot\nA. Swan");
  await studio.field("Authors 2").clear();
  await studio.field("Authors 1").click();
  await expect(studio.field("Authors 2")).toHaveValue("A. Swan");

  const cover = page.getByRole("group", { name: "Cover" });
  await give(cover, "drop", { file: { name: "My Cover.PNG", bytes: [...PNG] } });
  await expect(studio.preview.locator("img")).toBeAttached();

  const manifest = await source(studio, "eem.toml");
  expect(manifest).toContain('authors = ["A. Duck", "A. Swan"]');
  expect(manifest).toContain('cover = "art/my-cover.png"');
  for (const line of MANIFEST.split("\n")) expect(manifest).toContain(line);
});

test("every kind can be added, and starts with no error", async ({ studio, page }) => {
  await studio.start();
  await studio.button("Add").click();
  const labels = await page
    .getByRole("menuitem")
    .filter({ has: page.locator("small") })
    .allInnerTexts();
  await page.keyboard.press("Escape");

  const kinds = labels.map((label) => label.split("\n")[0] ?? "").filter((it) => it !== "Chapter");
  expect(kinds.length).toBeGreaterThan(10);
  for (const kind of kinds) {
    await add(studio, kind, `My ${kind}`);
    await expect(studio.preview).toContainText(`My ${kind}`);
  }
  await expect(faultCount(studio)).not.toContainText("error");
});

test("references are picked from a list", async ({ studio }) => {
  await studio.start();
  await add(studio, "Item", "Gaff");
  await picker(studio, "Traits").fill("clea");
  await option(studio, "cleave").click();
  await expect(studio.preview).toContainText(/cleave/i);

  await studio.button("Remove cleave").click();
  await expect(studio.preview).not.toContainText(/cleave/i);
  await choose(studio, "More actions", "Delete");
  await expect(studio.row("Gaff")).toHaveCount(0);
});
