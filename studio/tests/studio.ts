// The built Studio, as an author sees it.
import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { POND, unzipped, zipped, type Tree } from "./packs";
import { STUDIO_URL } from "./programs";

export { expect };

/** Every test also fails on an uncaught error, or on a request for anything but the Studio. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ context, page }, use) => {
    const troubles: string[] = [];
    context.on("weberror", (error) => troubles.push(String(error.error().stack)));
    context.on("requestfinished", (request) => {
      const url = request.url();
      const isOwn = /^(blob|data):/.test(url) || /\/(eemc-studio|blank)\.html($|#)/.test(url);
      if (!isOwn) troubles.push(`fetched ${url}`);
    });

    await use(new Studio(page));
    expect(troubles).toEqual([]);
  },
});

export class Studio {
  constructor(readonly page: Page) {}

  async open(url = STUDIO_URL): Promise<void> {
    await this.page.goto(url);
    await expect(this.page.locator("#loading")).toHaveCount(0);
  }

  /** Opens the Studio, and a pack in it. */
  async start(files: Tree = POND): Promise<void> {
    await this.open();
    await this.choose({ "pack.zip": zipped(files) });
    await this.ready();
  }

  async startExample(): Promise<void> {
    await this.open();
    await this.button(/^Try the example/).click();
    await this.ready();
  }

  /** Gives files to the start screen's "Open a zip or files". */
  async choose(files: Tree): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(/^Open a zip or files/).click();
    await (
      await chooser
    ).setFiles(
      Object.entries(files).map(([name, content]) => {
        return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
      }),
    );
  }

  /** The same pack, in a new tab. */
  async anotherTab(): Promise<Studio> {
    const other = new Studio(await this.page.context().newPage());
    await other.open(this.page.url());
    await other.ready();
    return other;
  }

  async ready(): Promise<void> {
    await expect(this.page.locator(".outline")).toBeAttached();
    await this.saved();
  }

  async saved(): Promise<void> {
    await expect(this.saveState).toHaveText("Saved");
  }

  get saveState(): Locator {
    return this.page.locator(".save-word");
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  get textEditor(): Locator {
    return this.page.locator(".text-editor .cm-content");
  }

  get preview(): Locator {
    return this.page.frameLocator(".preview iframe").locator("body");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByRole("main").getByRole("textbox", { name, exact: true }).first();
  }

  /** An entry, a chapter or a file in the outline. */
  row(name: string): Locator {
    return this.page
      .locator(".outline-row")
      .filter({ has: this.page.getByText(name, { exact: true }) });
  }

  async menu(item: string): Promise<void> {
    await this.button("Pack menu").click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Types at the end of a chapter. */
  async write(chapter: string, text: string): Promise<void> {
    await this.row(chapter).click();
    await expect(this.textEditor).toContainText(chapter);
    await this.textEditor.press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  async describe(entry: string, description: string): Promise<void> {
    await this.row(entry).click();
    await expect(this.field("Name")).toHaveValue(entry);
    await this.field("Description").fill(description);
  }

  async download(start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download", { timeout: 200_000 }),
      start(),
    ]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The pack's files, by way of "Download a zip". */
  async source(): Promise<Record<string, Buffer>> {
    await expect(this.saveState).not.toHaveText("Saving…");
    return unzipped((await this.download(() => this.menu("Download a zip"))).bytes);
  }

  async text(path: string): Promise<string | undefined> {
    return (await this.source())[path]?.toString();
  }

  /** A preview is the book's own page, in which no script can run, not even axe's. */
  async expectAccessible(): Promise<void> {
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ iframes: false });
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    expect(found).toEqual([]);
  }
}
