// Packs for the tests, and their ways to and from zips and disks.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync, zipSync } from "fflate";

export type Tree = Record<string, string | Uint8Array>;

export const MANIFEST = `[pack]
id = "pond"
name = "The Pond"
version = "1.0.0"
chapters = ["welcome.md"]
`;

export const BEASTS = `# The heron comes first.
[[adversary]]
name = "Grey Heron"
description = "It stands very still."
level = "1-3"
classes = ["G", "B"]
parley = 1
attack = +1
defense = -1
dread = "1d6"

[[adversary]]
name = "Old Pike"
description = "It has seen every lure."
level = "2-4"
classes = ["B"]
parley = 1
attack = +2
defense = 0
dread = "1d8"
`;

export const POND = {
  "eem.toml": MANIFEST,
  "beasts.toml": BEASTS,
  "welcome.md": "# Welcome\n\nMind the reeds.\n",
};

/** One grey pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==",
  "base64",
);

export function buffers(tree: Tree): Record<string, Buffer> {
  return Object.fromEntries(Object.entries(tree).map(([path, file]) => [path, Buffer.from(file)]));
}

export function zipped(tree: Tree): Buffer {
  return Buffer.from(zipSync(buffers(tree)));
}

export function unzipped(zip: Buffer): Record<string, Buffer> {
  return buffers(unzipSync(zip));
}

export function inside(folder: string, tree: Tree): Tree {
  return Object.fromEntries(Object.entries(tree).map(([path, file]) => [folder + path, file]));
}

export function writeTree(folder: string, tree: Tree): string {
  for (const [path, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function readTree(folder: string): Record<string, Buffer> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path))]));
}
