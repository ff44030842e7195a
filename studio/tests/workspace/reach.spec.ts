// The workspace, for every sort of eye, hand and device.
import type { Locator } from "@playwright/test";
import { expect, test, type Studio } from "../studio";
import { faultCount, option, settled, tab } from "./steps";

const DEVICES = [
  { name: "a desktop", colorScheme: "light", viewport: { width: 1400, height: 900 } },
  { name: "a desktop", colorScheme: "dark", viewport: { width: 1400, height: 900 } },
  {
    name: "a tablet",
    colorScheme: "light",
    viewport: { width: 820, height: 1180 },
    hasTouch: true,
  },
  { name: "a phone", colorScheme: "dark", viewport: { width: 360, height: 740 }, hasTouch: true },
] as const;

async function expectSound(studio: Studio): Promise<void> {
  await settled(studio);
  await studio.expectAccessible();
  const overflow = await studio.page.evaluate(() => {
    const boxes = [document.documentElement, ...document.querySelectorAll(".pane, .editor-scroll")];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  });
  expect(overflow).toEqual([]);
}

async function showPane(studio: Studio, name: string): Promise<void> {
  if (await tab(studio, name).isVisible()) await tab(studio, name).click();
}

for (const { name, ...device } of DEVICES) {
  test.describe(() => {
    test.use({ ...device, contextOptions: { reducedMotion: "reduce" } });

    test(`the workspace passes axe and fits ${name}, in ${device.colorScheme}`, async ({
      studio,
      page,
    }) => {
      await studio.startExample();
      for (const row of [
        "Title and settings",
        "Who Pulled the Plug?",
        "Fen Dangers",
        "Grümbler Great-Aunt",
      ]) {
        await showPane(studio, "Outline");
        await studio.row(row).click();
        await expectSound(studio);
      }

      await studio.field("Dread").fill("plenty");
      await faultCount(studio).click();
      await studio.field("Combat").fill("[[To");
      await expect(option(studio, "Toll Heron")).toBeVisible();
      await expectSound(studio);

      await tab(studio, "Text").click();
      await expectSound(studio);
      await showPane(studio, "Preview");
      await expect(studio.preview.getByRole("heading").first()).toBeVisible();
      await showPane(studio, "Outline");
      await studio.button("Browse the SRD").click();
      await expect(page.locator("dialog iframe")).toBeVisible();
      await expectSound(studio);
    });
  });
}

test("an adversary and its table are written by keyboard alone", async ({ studio, page }) => {
  async function tabTo(control: Locator, key = "Tab"): Promise<void> {
    const focused = control.and(page.locator(":focus"));
    for (let presses = 0; presses < 80 && (await focused.count()) === 0; presses++) {
      await page.keyboard.press(key);
    }
    await expect(control).toBeFocused();
  }

  async function add(kind: RegExp): Promise<void> {
    await page.keyboard.press("Enter");
    await tabTo(page.getByRole("menuitem", { name: kind }), "ArrowDown");
    await page.keyboard.press("Enter");
    await expect(studio.field("Name")).toHaveValue(/^New /);
    await expect(studio.field("Name")).toBeFocused();
  }

  await studio.start();
  await tabTo(studio.button("Add"));
  await add(/^Adversary/);
  await page.keyboard.type("Coot");
  for (const [label, value] of Object.entries({
    Level: "1-2",
    Parley: "1",
    Attack: "0",
    Defense: "0",
    Dread: "1d4",
  })) {
    await tabTo(studio.field(label));
    await page.keyboard.type(value);
  }
  await tabTo(studio.button("Goon"));
  await page.keyboard.press("Space");

  await tabTo(studio.button("Add"), "Shift+Tab");
  await add(/^Table/);
  await tabTo(studio.field("Row 1"));
  await page.keyboard.type("Nothing.\n[[Coo");
  await expect(option(studio, "Coot")).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(studio.preview.getByRole("link", { name: "Coot" })).toBeVisible();

  await tabTo(studio.row("New Table"), "Shift+Tab");
  await page.keyboard.press("ArrowUp");
  await expect(studio.field("Name")).toHaveValue("Coot");
  await expect(page.locator(".needs")).toBeEmpty();
});
