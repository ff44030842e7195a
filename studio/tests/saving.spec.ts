import type { Page } from "@playwright/test";
import { BEASTS, buffers, MANIFEST, POND, unzipped, zipped } from "./packs";
import { expect, Studio, test } from "./studio";

/** Until `mend` is called, this tab's writes fail as they do when the storage is full. */
async function fillStorage(page: Page): Promise<{ mend: () => Promise<void> }> {
  const restore = await page.evaluateHandle(() => {
    const store = IDBObjectStore.prototype;
    const original = Object.getOwnPropertyDescriptors(store).put;
    store.put = (): never => {
      throw new DOMException("", "QuotaExceededError");
    };
    return (): unknown => Object.defineProperty(store, "put", original);
  });
  return { mend: () => restore.evaluate((run) => void run()) };
}

test("changes in a form and in text survive a reload", async ({ studio, page }) => {
  await studio.start();
  await studio.describe("Old Pike", "It sulks.");
  await studio.write("Welcome", "And the mud.");
  await studio.saved();

  await page.reload();
  await studio.ready();
  expect(await studio.source()).toEqual(
    buffers({
      ...POND,
      "beasts.toml": BEASTS.replace("It has seen every lure.", "It sulks."),
      "welcome.md": `${POND["welcome.md"]}And the mud.`,
    }),
  );
});

test("the last keystrokes survive a tab that closes before they are stored", async ({ studio }) => {
  await studio.start();
  const { page } = studio;
  const [context, address] = [page.context(), page.url()];
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = (): never => {
      throw new DOMException("The page is closing.", "InvalidStateError");
    };
  });
  await studio.write("Welcome", "Last words.");
  await page.close();

  const reopened = new Studio(await context.newPage());
  await reopened.open(address);
  await reopened.ready();
  expect(await reopened.text("welcome.md")).toContain("Last words.");
  expect(await reopened.page.evaluate(() => localStorage.length)).toBe(0);
});

test("a full storage is loud, offers a download, and loses nothing", async ({ studio, page }) => {
  await studio.start();
  const storage = await fillStorage(page);
  await studio.write("Welcome", "No room.");

  await expect(studio.saveState).toHaveText("Not saved");
  await expect(studio.alert).toContainText("storage is full");
  await studio.expectAccessible();
  const zip = await studio.download(() => studio.button("Download a zip").click());
  expect(unzipped(zip.bytes)["welcome.md"]?.toString()).toContain("No room.");

  // The warning and the work both follow the author to the start screen and back.
  await page.getByRole("link", { name: "All packs" }).click();
  await expect(page.getByRole("heading", { name: "Your packs" })).toBeVisible();
  await expect(studio.alert).toContainText("The Pond is not being saved");
  await page.getByRole("link", { name: "The Pond" }).click();

  await storage.mend();
  await studio.ready();
  await expect(studio.alert).toHaveCount(0);
  await page.reload();
  await studio.ready();
  expect(await studio.text("welcome.md")).toContain("No room.");
});

test("with storage refused, a pack can be written and downloaded", async ({ studio, page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException("", "SecurityError");
        },
      });
    }
  });
  await studio.open();
  await expect(studio.alert).toContainText("refuses to store");

  await studio.choose({ "pond.zip": zipped(POND) });
  await studio.write("Welcome", "Nowhere to go.");
  await expect(studio.alert).toContainText("The Pond is not being saved");
  expect(await studio.text("welcome.md")).toContain("Nowhere to go.");

  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await question).type()).toBe("beforeunload");
  await (await question).dismiss();
});

test("several packs keep apart, and deleting one asks first", async ({ studio, page }) => {
  await studio.start();
  await studio.write("Welcome", "First pack.");
  await page.getByRole("link", { name: "All packs" }).click();
  const lake = { ...POND, "eem.toml": MANIFEST.replace("The Pond", "The Lake") };
  await studio.choose({ "lake.zip": zipped(lake) });
  await studio.ready();
  expect(await studio.source()).toEqual(buffers(lake));

  await page.goBack();
  await studio.button("More for The Lake").click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await studio.button("Delete for good").click();
  await expect(page.getByRole("link")).toHaveText(["The Pond"]);

  await page.getByRole("link", { name: "The Pond" }).click();
  await studio.ready();
  expect(await studio.text("welcome.md")).toContain("First pack.");
});

test("the history brings back a deleted entry, and that can be undone", async ({
  studio,
  page,
}) => {
  await studio.start();
  await studio.row("Grey Heron").click();
  await studio.row("Grey Heron").press("Delete");
  await expect(studio.row("Grey Heron")).toHaveCount(0);
  await studio.write("Welcome", "Later work.");
  const latest = await studio.source();

  await page.reload();
  await studio.button("History").click();
  await page.getByRole("radio", { name: "The beginning" }).check();
  await expect(studio.dialog).toContainText("Brings back Grey Heron");
  await studio.button("Restore").click();
  await expect(studio.row("Grey Heron")).toBeVisible();
  expect(await studio.source()).toEqual(buffers(POND));

  await studio.button(/^Undo: Restore/).click();
  await expect(studio.row("Grey Heron")).toHaveCount(0);
  expect(await studio.source()).toEqual(latest);
});

test("text that is typed and then wiped out is in the history", async ({ studio, page }) => {
  await studio.start();
  await studio.write("Welcome", "A sentence worth keeping.");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("x");

  await studio.button("History").click();
  await studio.button("Restore").click();
  expect(await studio.text("welcome.md")).toContain("A sentence worth keeping.");
});

test("two tabs see each other's work", async ({ studio }) => {
  await studio.start();
  const other = await studio.anotherTab();

  await studio.describe("Grey Heron", "From the first tab.");
  await other.describe("Old Pike", "From the second tab.");

  const both = BEASTS.replace("It stands very still.", "From the first tab.").replace(
    "It has seen every lure.",
    "From the second tab.",
  );
  await expect.poll(() => studio.text("beasts.toml")).toBe(both);
  await expect.poll(() => other.text("beasts.toml")).toBe(both);
});

test("two tabs that change one line make a conflict, and keep both", async ({ studio, page }) => {
  await studio.start();
  const other = await studio.anotherTab();

  const storage = await fillStorage(page);
  await studio.describe("Grey Heron", "From the slow tab.");
  await expect(studio.saveState).toHaveText("Not saved");
  await other.describe("Grey Heron", "From the quick tab.");
  await other.saved();
  await storage.mend();
  await studio.saved();

  await expect(other.alert).toContainText("Conflict");
  expect(await other.text("beasts.toml")).toContain("From the quick tab.");

  await page.reload();
  await studio.button("Compare…").click();
  await expect(studio.dialog).toContainText("From the quick tab.");
  await expect(studio.dialog).toContainText("From the slow tab.");
  await studio.expectAccessible();
  await studio.button("Keep the version set aside").click();
  await expect(other.alert).toHaveCount(0);
  expect(await other.text("beasts.toml")).toContain("From the slow tab.");
});

test("a pack that is deleted while open elsewhere is stored again", async ({ studio, page }) => {
  await studio.start();
  const other = await studio.anotherTab();
  await other.page.getByRole("link", { name: "All packs" }).click();
  await other.button("More for The Pond").click();
  await other.page.getByRole("menuitem", { name: "Delete" }).click();
  await other.button("Delete for good").click();
  await expect(other.dialog).toHaveCount(0);

  await studio.write("Welcome", "Still here.");
  await studio.saved();
  await page.reload();
  await studio.ready();
  const welcome = `${POND["welcome.md"]}Still here.`;
  expect(await studio.source()).toEqual(buffers({ ...POND, "welcome.md": welcome }));
});

test("it asks for lasting storage, and says how old the last zip is", async ({ studio, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = (): Promise<boolean> => {
      document.documentElement.dataset.askedToPersist = "yes";
      return Promise.resolve(false);
    };
  });
  await studio.start();
  await expect(page.locator("html")).toHaveAttribute("data-asked-to-persist", "yes");
  await expect(studio.button(/No zip yet/)).toBeVisible();
  await studio.source();
  await expect(studio.button(/Last zip just now/)).toBeVisible();
  await studio.write("Welcome", "Newer than the zip.");
  await studio.saved();

  await page.clock.setFixedTime(Date.now() + 5.5 * 86_400_000);
  await page.reload();
  await expect(studio.alert).toContainText("Last zip 5 days ago");
  await studio.download(() => studio.button("Download a zip").click());
  await expect(studio.alert).toHaveCount(0);
});
