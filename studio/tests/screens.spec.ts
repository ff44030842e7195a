// The screens around the workspace, for every sort of eye, hand and device.
import type { Page } from "@playwright/test";
import { expect, test, type Studio } from "./studio";

const DEVICES = [
  {
    name: "a desktop",
    colorScheme: "light",
    viewport: { width: 1400, height: 900 },
    hasTouch: false,
  },
  { name: "a tablet", colorScheme: "dark", viewport: { width: 820, height: 1180 }, hasTouch: true },
  { name: "a phone", colorScheme: "light", viewport: { width: 360, height: 740 }, hasTouch: true },
] as const;

async function expectSound(studio: Studio): Promise<void> {
  await studio.expectAccessible();
  const overflow = await studio.page.evaluate(() => {
    const boxes = [
      document.documentElement,
      ...document.querySelectorAll(".dialog-body, .top-bar"),
    ];
    return boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  });
  expect(overflow).toEqual([]);
}

for (const { name, ...device } of DEVICES) {
  test.describe(() => {
    test.use(device);

    test(`each screen passes axe and fits ${name}, in ${device.colorScheme}`, async ({
      studio,
      page,
    }) => {
      await studio.start();
      await expectSound(studio);

      await studio.menu("Paste stat blocks");
      await page.getByLabel("Your text").fill("Finds\n1 A boot\n2 A spoon\n3 A key\n4 A hat\n");
      await expect(studio.dialog).toContainText("Understood");
      await expectSound(studio);
      await studio.button("Add 1 entry").click();

      for (const [item, sign] of Object.entries({
        History: "Takes away",
        "Where it": "As a zip",
      })) {
        await studio.menu(item);
        await expect(studio.dialog).toContainText(sign);
        await expectSound(studio);
        await studio.button("Close").click();
      }

      await studio.button("Publish").click();
      await expectSound(studio);
      await studio.button("Close").click();

      await page.getByRole("link", { name: "All packs" }).click();
      await expect(page.getByRole("link", { name: "The Pond" })).toBeVisible();
      await expectSound(studio);
      await studio.button(/^New pack/).click();
      await expectSound(studio);
    });
  });
}

async function tabTo(page: Page, name: RegExp): Promise<void> {
  const focused = page.getByRole("button", { name }).and(page.locator(":focus"));
  for (let presses = 0; presses < 150 && (await focused.count()) === 0; presses++) {
    await page.keyboard.press("Tab");
  }
  await expect(focused).toHaveCount(1);
}

test("a pack is made and downloaded by keyboard alone", async ({ studio, page }) => {
  await studio.open();
  await tabTo(page, /^New pack/);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("What is your book called?")).toBeFocused();
  await page.keyboard.type("Keys Only\n");
  await studio.ready();

  await tabTo(page, /^Publish/);
  await page.keyboard.press("Enter");
  await tabTo(page, /^Download Source/);
  const { name } = await studio.download(() => page.keyboard.press("Enter"));
  expect(name).toBe("keys-only-source.zip");

  await page.keyboard.press("Escape");
  await expect(studio.button("Publish")).toBeFocused();
});

test("the choice of theme is remembered", async ({ studio, page }) => {
  await studio.open();
  await studio.button("Dark theme").click();
  await page.reload();
  await expect(studio.button("Light theme")).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
