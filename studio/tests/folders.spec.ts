// No test can work the system's folder picker, so it is made to answer with a folder of the
// browser's private file system, which has the same interface. Only a served page has one.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium, type Page } from "@playwright/test";
import { BEASTS, buffers, PNG, POND, writeTree } from "./packs";
import { chromiumOptions, STUDIO_URL } from "./programs";
import { expect, test as base, type Studio } from "./studio";

const test = base.extend<{ host: string }>({
  // Folders are remembered only in a real profile.
  context: async ({ viewport }, use, info) => {
    const options = { ...chromiumOptions, viewport };
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), options);
    await use(context);
    await context.close();
  },

  host: async ({ context }, use) => {
    await context.addInitScript(() => {
      window.showDirectoryPicker = async (): Promise<FileSystemDirectoryHandle> =>
        (await navigator.storage.getDirectory()).getDirectoryHandle("chosen", { create: true });
    });

    const page = readFileSync(new URL(STUDIO_URL));
    const server = createServer((_, response) => response.end(page));
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}/eemc-studio.html`);
    server.closeAllConnections();
    server.close();
  },
});

/** Changes the chosen folder as another program would. `null` deletes. */
async function writeOutside(page: Page, files: Record<string, string | null>): Promise<void> {
  await page.evaluate(async (changes) => {
    for (const [path, text] of Object.entries(changes)) {
      const parts = path.split("/");
      const name = parts.pop() ?? "";
      let folder = await showDirectoryPicker();
      for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });

      if (text === null) {
        await folder.removeEntry(name);
      } else {
        const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
    }
  }, files);
}

function readOutside(page: Page, path: string): Promise<string | undefined> {
  return page
    .evaluate(async (parts) => {
      const name = parts.pop() ?? "";
      let folder = await showDirectoryPicker();
      for (const part of parts) folder = await folder.getDirectoryHandle(part);
      return (await (await folder.getFileHandle(name)).getFile()).text();
    }, path.split("/"))
    .catch(() => undefined);
}

async function startInFolder(studio: Studio, host: string): Promise<void> {
  await studio.open(host);
  await writeOutside(studio.page, { ...POND, ".git/HEAD": "main", "build/pond.html": "built" });
  await studio.button(/^Open a folder/).click();
  await studio.ready();
  await expect(studio.button(/In the folder chosen/)).toBeVisible();
}

/** As on a later visit: the folder is out of reach until the author allows it again. */
async function withdrawPermission(studio: Studio): Promise<void> {
  await studio.page.evaluate(() => {
    let state: PermissionState = "prompt";
    const handle = FileSystemHandle.prototype;
    handle.queryPermission = (): Promise<PermissionState> => Promise.resolve(state);
    handle.requestPermission = (): Promise<PermissionState> => Promise.resolve((state = "granted"));
  });
  await expect(studio.button("Connect the folder")).toBeVisible();
}

test("changes go to the folder, and come from it", async ({ studio, page, host }) => {
  await startInFolder(studio, host);
  await studio.write("Welcome", "Written here.");
  await expect.poll(() => readOutside(page, "welcome.md")).toContain("Written here.");

  await writeOutside(page, {
    "beasts.toml": null,
    "more/fish.toml": BEASTS.replace("Old", "Young"),
  });
  await expect(studio.row("Young Pike")).toBeVisible();
  await expect(studio.row("Old Pike")).toHaveCount(0);
  expect(Object.keys(await studio.source())).toEqual(["eem.toml", "more/fish.toml", "welcome.md"]);
  expect(await readOutside(page, ".git/HEAD")).toBe("main");
  expect(await readOutside(page, "build/pond.html")).toBe("built");
});

test("a change made while the pack was closed is taken in", async ({ studio, page, host }) => {
  await startInFolder(studio, host);
  await page.getByRole("link", { name: "All packs" }).click();
  await expect(page.getByRole("link", { name: "The Pond" })).toBeVisible();
  await writeOutside(page, { "beasts.toml": BEASTS.replace("Old", "Young") });

  await page.reload();
  await studio.button(/^Open a folder/).click();
  await expect(studio.row("Young Pike")).toBeVisible();
  await expect(studio.alert).toHaveCount(0);
  await page.getByRole("link", { name: "All packs" }).click();
  await expect(page.getByRole("link", { name: "The Pond" })).toHaveCount(1);
});

test("changes to different lines of a file are both kept", async ({ studio, page, host }) => {
  await startInFolder(studio, host);
  await withdrawPermission(studio);
  await studio.describe("Grey Heron", "Inside.");
  await writeOutside(page, { "beasts.toml": BEASTS.replace("1d8", "1d10") });
  await studio.button("Connect the folder").click();

  const both = BEASTS.replace("1d8", "1d10").replace("It stands very still.", "Inside.");
  await expect.poll(() => readOutside(page, "beasts.toml")).toBe(both);
  await expect(studio.alert).toHaveCount(0);
});

for (const [version, kept] of Object.entries({ folder: "Outside.", Studio: "Inside." })) {
  test(`a conflict overwrites nothing, until the ${version} wins`, async ({
    studio,
    page,
    host,
  }) => {
    await startInFolder(studio, host);
    await withdrawPermission(studio);
    await studio.describe("Grey Heron", "Inside.");
    await studio.saved();
    await writeOutside(page, {
      "beasts.toml": BEASTS.replace("It stands very still.", "Outside."),
    });
    await studio.button("Connect the folder").click();

    await studio.button("Compare…").click();
    await expect(studio.dialog).toContainText("Inside.");
    expect(await readOutside(page, "beasts.toml")).toContain("Outside.");

    await studio.button(`Keep the ${version}’s version`).click();
    expect(await studio.text("beasts.toml")).toContain(kept);
    expect(await readOutside(page, "beasts.toml")).toContain(kept);

    await studio.button("History").click();
    await expect(studio.dialog).toContainText("Outside.");
    await expect(studio.dialog).toContainText("Inside.");
  });
}

test("an emptied folder does not empty the pack", async ({ studio, page, host }) => {
  await startInFolder(studio, host);
  await writeOutside(page, { "eem.toml": null, "beasts.toml": null, "welcome.md": null });

  await expect(studio.alert).toContainText("eem.toml is gone");
  expect(await studio.text("beasts.toml")).toBe(BEASTS);
});

test("a pack moves into a folder, beside what is there", async ({ studio, page, host }) => {
  await studio.open(host);
  await writeOutside(page, { "eem.toml": "Somebody else's." });
  await studio.choose(POND);
  await studio.ready();
  await studio.menu("Where it is kept");
  await studio.button("Keep in a folder…").click();

  await expect.poll(() => readOutside(page, "the-pond/beasts.toml")).toBe(BEASTS);
  expect(await readOutside(page, "eem.toml")).toBe("Somebody else's.");
});

test("a second tab reaches the folder too, also once the first has closed", async ({
  studio,
  host,
}) => {
  await startInFolder(studio, host);
  const other = await studio.anotherTab();
  await other.write("Welcome", "One.");
  await expect.poll(() => readOutside(other.page, "welcome.md")).toContain("One.");

  await studio.page.getByRole("link", { name: "All packs" }).click();
  await other.write("Welcome", "Two.");
  await expect.poll(() => readOutside(other.page, "welcome.md")).toContain("One.Two.");
  await expect(other.alert).toHaveCount(0);
});

async function drop(page: Page, path: string): Promise<void> {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 200, data });
  }
}

test("a dropped folder opens, and waits for permission to be written to", async ({
  studio,
  page,
}, info) => {
  const pack = { ...POND, "art/dot.png": PNG };
  await studio.open();
  await drop(page, writeTree(info.outputPath("pond"), pack));
  await studio.ready();

  await page.reload();
  await expect(studio.alert).toContainText("permission to use the folder pond");
  expect(await studio.source()).toEqual(buffers(pack));
});

test("a dropped folder is copied where it cannot be kept", async ({ studio, page, host }, info) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "showDirectoryPicker"));
  const pack = { ...POND, "art/dot.png": PNG };
  await studio.open(host);
  await drop(page, writeTree(info.outputPath("pond"), pack));

  await expect(studio.button(/No zip yet/)).toBeVisible();
  expect(await studio.source()).toEqual(buffers(pack));
});
