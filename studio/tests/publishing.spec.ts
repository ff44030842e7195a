import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { BEASTS, POND, readTree, unzipped } from "./packs";
import { eemc } from "./programs";
import { expect, test } from "./studio";

const EXAMPLE = fileURLToPath(new URL("../../content/soggy-fen", import.meta.url));

function digests(files: Record<string, Buffer>): Record<string, string> {
  const digest = (bytes: Buffer): string => createHash("sha256").update(bytes).digest("hex");
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, digest(bytes)]));
}

test("every target of `build` is offered, with the command line's bytes", async ({
  studio,
}, info) => {
  test.slow();
  const help = /--to .*?Possible values:(.*?)\n\n/s.exec(eemc("build", "--help"))?.[1] ?? "";
  const targets = [...help.matchAll(/^ *- ([\w-]+):/gm)].map(([, target]) => target);
  eemc("build", EXAMPLE, "--to", targets.join(), "--out", info.outputPath("out"));

  await studio.startExample();
  await studio.button("Publish").click();
  const buttons = studio.button(/^Download (?!Source)/);
  await expect(buttons).toHaveCount(targets.length);
  await expect(studio.dialog).toContainText("What it cannot carry");

  const published: Record<string, Buffer> = {};
  for (const button of await buttons.all()) {
    const { name, bytes } = await studio.download(() => button.click());
    Object.assign(published, name.endsWith(".zip") ? unzipped(bytes) : { [name]: bytes });
  }

  // The command line also notes which files it wrote, so as to replace only those next time.
  const built = Object.entries(readTree(info.outputPath("out")));
  const outputs = built.filter(([path]) => !/\.eemc-(build|export\.json)$/.test(path));
  expect(digests(published)).toEqual(digests(Object.fromEntries(outputs)));
});

test("a pack with an error says what to mend, and leads there", async ({ studio }) => {
  await studio.start({ ...POND, "beasts.toml": BEASTS.replace("1d8", "plenty") });
  await studio.button("Publish").click();

  await expect(studio.dialog).toContainText("Old Pike:");
  await expect(studio.button(/^Download (?!Source)/).first()).toBeDisabled();
  await expect(studio.button("Download Source")).toBeEnabled();
  await studio.button("Show").click();
  await expect(studio.field("Dread")).toBeFocused();
});
