import { zipSync } from "fflate";
import { BEASTS, buffers, inside, PNG, POND, readTree, writeTree, zipped } from "./packs";
import { eemc } from "./programs";
import { expect, test } from "./studio";

const NEWT = `KETTLE NEWT
Level 1–3 Classes G, B Tiny, Group/Horde, Aquatic
Wrangle 2 Attack +0 Defense −1 Block 0 Dread 1d4 Actions 1
Abilities
Boil Over (B)
Once every Combat, it scalds everyone Close.
`;

/** A zip whose table of contents gives its first file another size. */
function claiming(size: number, content: string): Buffer {
  const zip = zipped({ "eem.toml": content });
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test("a zip comes back byte for byte, however it was wrapped", async ({ studio, page }) => {
  const pack = {
    ...POND,
    "beasts.toml": `\uFEFF${BEASTS.replaceAll("\n", "\r\n")}`,
    "art/héron gris.png": PNG,
  };
  const strays = { "__MACOSX/._pond": "x", "a/pond/.git/HEAD": "x", "a/pond/build/pond.md": "x" };
  await studio.start({ ...inside("a/pond/", pack), ...strays, "a/notes.txt": "x" });

  await expect(page.locator(".toast")).toContainText(".git/, build/ and a/notes.txt");
  expect(await studio.source()).toEqual(buffers(pack));
});

test("a zip with Windows' separators opens", async ({ studio }) => {
  await studio.start(inside("pond\\", { ...POND, "art\\dot.png": PNG }));
  expect(await studio.source()).toEqual(buffers({ ...POND, "art/dot.png": PNG }));
});

test("a bad zip is refused with its cause, and leaves no pack", async ({ studio, page }) => {
  const flipped = Buffer.from(zipSync(buffers(POND), { level: 0 }));
  flipped.write("X", flipped.indexOf("Grey Heron"));
  const many = Object.fromEntries(
    Array.from({ length: 10_001 }, (_, index) => [`${index}.md`, ""]),
  );

  const cases: [Buffer, string][] = [
    [zipped({ ...POND, "../out.toml": "" }), '"../out.toml" leads outside the pack'],
    [zipped({ ...POND, "art\\..\\..\\out.png": "" }), "leads outside the pack"],
    [zipped({ ...POND, "/out.toml": "" }), "leads outside the pack"],
    [zipped({ ...POND, "C:/out.toml": "" }), "leads outside the pack"],
    [zipped({ ...POND, "./beasts.toml": "" }), "two files called beasts.toml"],
    [claiming(300 * 2 ** 20, "x"), "comes to 300 MiB, and a pack may have 200 MiB"],
    [claiming(10, "x".repeat(100_000)), "is damaged"],
    [zipped(many), "more than 10,000 files"],
    [flipped, "beasts.toml cannot be unpacked"],
    [zipped(POND).subarray(0, 200), "is damaged, or is not a zip"],
    [zipped({ ...inside("one/", POND), ...inside("two/", POND) }), "several packs"],
    [zipped({ "dot.png": PNG }), "nothing that the Studio can start from"],
  ];

  await studio.open();
  for (const [index, [zip, cause]] of cases.entries()) {
    await studio.choose({ [`bad-${index}.zip`]: zip });
    await expect(studio.alert).toContainText(`bad-${index}.zip`);
    await expect(studio.alert).toContainText(cause);
  }
  await page.reload();
  await expect(studio.button(/^New pack/)).toBeVisible();
  await expect(page.getByRole("link")).toHaveCount(0);
});

test("a folder is copied where the browser cannot keep one", async ({ studio, page }, info) => {
  await page.addInitScript(() => Reflect.deleteProperty(window, "showDirectoryPicker"));
  const pack = { ...POND, "art/dot.png": PNG };
  await studio.open();

  const chooser = page.waitForEvent("filechooser");
  await studio.button(/^Open a folder/).click();
  await (await chooser).setFiles(writeTree(info.outputPath("pond"), pack));
  await studio.ready();
  expect(await studio.source()).toEqual(buffers(pack));
});

test("loose files become a pack that the command line takes", async ({ studio }, info) => {
  await studio.open();
  await studio.choose({
    "beasts.toml": BEASTS,
    "newt.txt": Buffer.from(`\uFEFF${NEWT.replaceAll("\n", "\r\n")}`, "utf16le"),
    "tale.md": "# A Tale\n\nThe [[Old Pike]] waits.\n",
  });
  await studio.button("Add 1 entry").click();
  await expect(studio.dialog).toContainText("No stat block or table was found");
  await studio.button("Add as a chapter").click();

  for (const name of ["Old Pike", "Kettle Newt", "A Tale"])
    await expect(studio.row(name)).toBeVisible();
  const folder = writeTree(info.outputPath("pack"), await studio.source());
  eemc("build", folder, "--to", "md", "--out", info.outputPath("out"));
  expect(readTree(info.outputPath("out"))["my-pack.md"]?.toString()).toMatch(/Old Pike.* waits/);
});

test("a file in an old encoding can be read again in the right one", async ({ studio, page }) => {
  await studio.open();
  await studio.choose({ "finds.txt": Buffer.from("Finds\n1 A café sign\n2 A boot\n", "latin1") });
  await page.getByLabel("Wrong letters?").selectOption("windows-1252");
  await expect(studio.dialog.getByRole("textbox")).toHaveValue(/café/);
});

test("pasting shows what was understood, with its notes", async ({ studio, page }) => {
  await studio.open();
  await studio.button(/^Paste stat blocks/).click();
  await page.getByLabel("Your text").fill(NEWT.replace("Actions 1", "Actions 1\nWobble 7"));

  await expect(studio.dialog).toContainText("Understood 1 entry: Kettle Newt");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Wobble 7");
  await expect(studio.dialog.frameLocator("iframe").locator("body")).toContainText("Boil Over");
  await studio.button("Add 1 entry").click();
  await expect(studio.field("Name")).toHaveValue("Kettle Newt");
});

test("pasting into an open pack adds to it, as one step to undo", async ({ studio, page }) => {
  await studio.start();
  await studio.menu("Paste stat blocks");
  await page.getByLabel("Your text").fill(NEWT);
  await studio.button("Add 1 entry").click();
  await expect(studio.field("Name")).toHaveValue("Kettle Newt");

  await studio.button("Undo: Import 1 entry").click();
  expect(await studio.source()).toEqual(buffers(POND));
});
