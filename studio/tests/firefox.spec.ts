// Playwright drives only its own build of Firefox, so Puppeteer drives the system's.
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { FIREFOX, STUDIO_URL } from "./programs";

test("in Firefox, the example is edited, kept and published", async ({ viewport }, info) => {
  test.slow();
  const browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    defaultViewport: viewport,
    timeout: 0,
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": info.outputPath(),
      "browser.download.open_pdf_attachments_inline": false,
    },
  });

  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => errors.push(error));
    const previewShows = (text: string): Promise<unknown> =>
      page.waitForFunction(
        (wanted) =>
          document.querySelector("iframe")?.contentDocument?.body.textContent.includes(wanted),
        {},
        text,
      );

    await page.goto(STUDIO_URL);
    await page.locator("::-p-text(Try the example)").click();
    await page.locator(".outline-row ::-p-text(Welcome to the Fen)").click();
    await page.locator(".text-editor .cm-content").click();
    await page.keyboard.press("End");
    await page.keyboard.type(" Foxes pass by. ");
    await previewShows("Foxes pass by.");
    await page.waitForFunction(() => document.querySelector(".save-word")?.textContent === "Saved");

    await page.reload();
    await page.locator(".outline-row ::-p-text(Welcome to the Fen)").click();
    await previewShows("Foxes pass by.");

    await page.locator(".top-bar ::-p-text(Publish)").click();
    await page.locator(".target .primary").click();
    const pdf = info.outputPath("soggy-fen.pdf");
    await expect
      .poll(() => existsSync(pdf) && readFileSync(pdf, "latin1"), { timeout: 120_000 })
      .toMatch(/^%PDF-.*%%EOF\s*$/s);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
