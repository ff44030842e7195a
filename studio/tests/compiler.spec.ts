import type { Page } from "@playwright/test";
import { BEASTS } from "./packs";
import { expect, test } from "./studio";

/** Makes each worker that is running fail, once it is asked about `word`. New workers are sound. */
async function sabotage(page: Page, failure: "panic" | "hang", word: string): Promise<void> {
  for (const worker of page.workers()) {
    await worker.evaluate(
      ([how, trigger]) => {
        const listener = self.onmessage;
        self.onmessage = (event): void => {
          if (JSON.stringify(event.data).includes(trigger)) {
            while (how === "hang");
            TextEncoder.prototype.encodeInto = TextDecoder.prototype.decode = (): never => {
              throw new WebAssembly.RuntimeError("unreachable");
            };
          }
          listener?.call(self, event);
        };
      },
      [failure, word] as const,
    );
  }
}

function aWorkerEnds(page: Page): Promise<unknown> {
  return new Promise((resolve) => {
    for (const worker of page.workers()) worker.once("close", resolve);
  });
}

for (const failure of ["panic", "hang"] as const) {
  test(`after a ${failure} the compiler restarts, and the edit is kept`, async ({
    studio,
    page,
  }) => {
    await studio.start();
    await expect(studio.preview).toContainText("Grey Heron");
    await sabotage(page, failure, "Fatal");

    const ended = aWorkerEnds(page);
    await studio.describe("Grey Heron", "Fatal words.");
    await ended;

    await expect(studio.preview).toContainText("Fatal words.");
    expect(await studio.text("beasts.toml")).toBe(
      BEASTS.replace("It stands very still.", "Fatal words."),
    );
  });
}

test("text is saved while the compiler hangs", async ({ studio, page }) => {
  await studio.start();
  await studio.write("Welcome", "Before. ");
  await sabotage(page, "hang", "F");
  await page.keyboard.type("Fatal words.");
  await studio.saved();

  await page.reload();
  await studio.ready();
  expect(await studio.text("welcome.md")).toContain("Before. Fatal words.");
});

test("quick edits to several fields all arrive, in order", async ({ studio, page }) => {
  await studio.start();
  await studio.describe("Grey Heron", "");
  const sentence = "It types faster than anybody can check, and never stops for breath.";
  await page.keyboard.type(sentence);
  await studio.field("Dread").fill("1d4");
  await studio.field("Dread").fill("2d6");

  const text = await studio.text("beasts.toml");
  for (const part of [sentence, '"2d6"', "# The heron comes first."]) expect(text).toContain(part);
});

test("long work shows progress, can be stopped, and holds up no typing", async ({
  studio,
  page,
}) => {
  await studio.start();
  await studio.button("Publish").click();
  const pdf = studio.dialog.getByRole("listitem").filter({ hasText: "PDF" }).first();
  await studio.download(() => pdf.getByRole("button").click());

  await sabotage(page, "hang", "pdf");
  await pdf.getByRole("button", { name: "Download" }).click();
  await expect(pdf.locator(".spinner")).toBeVisible();
  await Promise.all([aWorkerEnds(page), pdf.getByRole("button", { name: "Stop" }).click()]);
  await studio.download(() => pdf.getByRole("button", { name: "Download" }).click());

  await studio.button("Close").click();
  await sabotage(page, "hang", "pdf");
  await page.getByRole("tab", { name: "PDF" }).click();
  await studio.describe("Grey Heron", "Typed meanwhile.");
  expect(await studio.text("beasts.toml")).toContain("Typed meanwhile.");
});
