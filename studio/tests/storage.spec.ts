// tests/storage-1/ holds a browser's storage as the first Studio left it, and the files that one of
// its packs began with. It is never edited.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Page, TestInfo } from "@playwright/test";
import { buffers, readTree } from "./packs";
import { expect, test } from "./studio";

interface Dump {
  name: string;
  version: number;
  stores: (IDBObjectStoreParameters & { name: string; indexes: string[]; records: unknown[] })[];
  localStorage: Record<string, string>;
}

const VERSION_1 = readFileSync(new URL("storage-1/browser.json", import.meta.url), "utf8");

/** Fills the storage without the Studio's code. In Chromium, all pages on disk share one. */
async function plant(page: Page, info: TestInfo, json: string): Promise<void> {
  writeFileSync(info.outputPath("blank.html"), "");
  await page.goto(pathToFileURL(info.outputPath("blank.html")).href);

  await page.evaluate(async (text) => {
    const dump = JSON.parse(text, (_, value: { bytes?: number[] } | null) =>
      value?.bytes ? Uint8Array.from(value.bytes) : value,
    ) as Dump;
    Object.assign(localStorage, dump.localStorage);

    const opening = indexedDB.open(dump.name, dump.version);
    opening.onupgradeneeded = (): void => {
      for (const { name, indexes, records, ...options } of dump.stores) {
        const store = opening.result.createObjectStore(name, options);
        for (const index of indexes) store.createIndex(index, index);
        for (const record of records) store.put(record);
      }
    };
    await new Promise((resolve, reject) =>
      Object.assign(opening, { onsuccess: resolve, onerror: reject }),
    );
    opening.result.close();
  }, json);
}

test("storage of version 1 opens whole", async ({ studio, page }, info) => {
  await plant(page, info, VERSION_1);
  await studio.open();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByRole("link")).toHaveText(["The Pond", "The Lake"]);
  await expect(page.getByRole("listitem").last()).toContainText("Last zip");

  await page.getByRole("link", { name: "The Pond" }).click();
  await studio.ready();
  const first = readTree(fileURLToPath(new URL("storage-1/beginning", import.meta.url)));
  expect(await studio.source()).toEqual(
    buffers({
      ...first,
      "beasts.toml": String(first["beasts.toml"]).replace(
        "It stands very still.",
        "From the quick tab.",
      ),
      "welcome.md": `${String(first["welcome.md"])}Stored words. Last words.`,
    }),
  );

  await studio.button("Compare…").click();
  await studio.button("Keep the version set aside").click();
  expect(await studio.text("beasts.toml")).toContain("From the slow tab.");

  await studio.button("History").click();
  await page.getByRole("radio", { name: "The beginning" }).check();
  await studio.button("Restore").click();
  expect(await studio.source()).toEqual(first);
});

test("a newer Studio's storage is left alone, with a message", async ({ studio, page }, info) => {
  await plant(page, info, JSON.stringify({ ...(JSON.parse(VERSION_1) as Dump), version: 1000 }));
  await studio.open();

  await expect(studio.alert).toContainText("belong to a newer Studio");
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([
    { name: "eemc-studio", version: 1000 },
  ]);
});
