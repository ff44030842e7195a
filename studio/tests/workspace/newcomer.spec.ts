import { eemc } from "../programs";
import { writeTree } from "../packs";
import { expect, test } from "../studio";
import { add, faultCount, option, settled, tab } from "./steps";

test("a newcomer gets an adversary, an encounter table that names it, and a PDF", async ({
  studio,
  page,
}, info) => {
  await studio.open();
  await studio.button(/^New pack/).click();
  await page.keyboard.type("Mill Pond\n");
  await studio.ready();

  await page
    .locator(".first-steps")
    .getByRole("button", { name: /^Adversary/ })
    .click();
  await expect(studio.field("Name")).toHaveValue(/^New /);
  await expect(studio.field("Name")).toBeFocused();
  await page.keyboard.type("Cross Goose");

  // Half filled in, it has a preview, and nothing is called an error.
  await expect(studio.preview).toContainText("Cross Goose");
  await expect(page.locator(".needs")).toContainText(/Still needs.*Level.*Dread/);
  await expect(faultCount(studio)).not.toContainText("error");
  await expect(page.locator(".sheet .fault")).toHaveCount(0);

  const stats = { Level: "1-3", Parley: "1", Attack: "+1", Defense: "0", Dread: "1d6" };
  for (const [label, value] of Object.entries(stats))
    await studio.field(label).pressSequentially(value);
  await studio.button("Goon").click();
  await studio.button("Bruiser").click();
  await studio.button("Add ability").click();
  await expect(page.locator(".record").getByLabel("Name")).toBeFocused();
  await page.keyboard.type("Honk");
  await studio.field("Text").fill("A Close target is STUNNED.");
  await expect(faultCount(studio)).toContainText("No faults");

  await add(studio, "Encounter table", "On the Bank");
  await studio.field("Row 1").click();
  await page.keyboard.type("A [[cro");
  await expect(option(studio, "Cross Goose")).toBeVisible();
  await page.keyboard.type("\n (L2-B) wants your lunch.\nRain.\nMore rain.\nA lost boot.");
  await expect(studio.preview).toContainText("A Cross Goose (L2-B) wants your lunch.");
  await expect(studio.field("Die")).toHaveValue("d4");
  await settled(studio);
  await expect(faultCount(studio)).toContainText("No faults");

  await tab(studio, "PDF").click();
  await expect(page.locator(".pdf-page canvas").first()).toBeAttached();

  await studio.button("Publish").click();
  const pdf = await studio.download(() =>
    studio
      .button(/^Download .*PDF/)
      .first()
      .click(),
  );
  expect(pdf.name).toBe("mill-pond.pdf");
  expect(pdf.bytes.subarray(0, 5).toString()).toBe("%PDF-");
  await studio.button("Close").click();

  const folder = writeTree(info.outputPath("pack"), await studio.source());
  expect(eemc("odds", "On the Bank", "--pack", folder)).toMatch(/25%.*Cross Goose/);
});
