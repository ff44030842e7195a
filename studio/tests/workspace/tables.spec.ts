import { POND } from "../packs";
import { expect, test } from "../studio";
import { add, choose, faultCount, give, open, source } from "./steps";

const FINDS = `[[table]]
name = "Finds"
die = "2d4"
rows.2-4 = "A boot."   # the left one
rows.5 = "[[Old Pike]]s (2xL2-B) circle."
rows.6-8 = "A key."
`;

test("a pasted list becomes numbered rows, with their odds", async ({ studio, page }) => {
  await studio.start();
  await add(studio, "Table", "Finds");
  await give(studio.field("Row 1"), "paste", { text: "1-3 A boot\r\n4-5 A spoon\r\n6 A key\r\n" });

  await expect(studio.field("Die")).toHaveValue("d6");
  await expect(studio.field("Roll for row 2")).toHaveValue("4-5");
  await expect(studio.field("Row 2")).toHaveValue("A spoon");
  await expect(page.locator(".grid-odds")).toHaveText(["50%", "33.3%", "16.7%", ""]);
});

test("rows move, gain a name and go, and the rolls stay in order", async ({ studio, page }) => {
  await studio.start({ ...POND, "finds.toml": FINDS });
  await open(studio, "Finds");

  await choose(studio, "Actions for Row 3", "Move up");
  await expect(studio.field("Row 2")).toHaveValue("A key.");
  await expect(studio.field("Roll for row 2")).toHaveValue("5");

  await choose(studio, "Actions for Row 2", /Name/);
  await expect(studio.field("Row 2: Name")).toBeFocused();
  await page.keyboard.type("Luck");
  await expect(studio.preview).toContainText(/Luck.*A key\./);

  await choose(studio, "Actions for Row 3", "Delete");
  await expect(faultCount(studio)).not.toContainText("No faults");
  await studio.field("Roll for row 2").fill("5-8");
  await page.keyboard.press("Enter");
  await expect(faultCount(studio)).toContainText("No faults");
  expect(await source(studio, "finds.toml")).toContain('rows.2-4 = "A boot."   # the left one');
});

test("a table is rolled, and an adversary weighed, in place", async ({ studio, page }) => {
  await studio.start({ ...POND, "finds.toml": FINDS });
  await expect(page.locator(".balance")).toContainText("Party wins");

  await open(studio, "Finds");
  await expect(page.locator(".balance")).toHaveCount(0);
  await studio.button("Roll").click();
  await page.getByLabel("Modifier").fill("20");
  await studio.button("Roll").click();
  await expect(page.locator(".rolled-text")).toHaveText("A key.");
  await expect(page.locator(".grid-row.rolled textarea")).toHaveValue("A key.");
});
