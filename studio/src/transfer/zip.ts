import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type Entry,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { toBytes, type Files } from "../pack/files";
import { checkLimits, MOST_FILES, type Offered } from "./limits";

// The browser's own streams do the compressing.
configure({ useWebWorkers: false });

export async function zipOf(files: Files): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const path of [...files.keys()].sort()) {
    await writer.add(path, new Uint8ArrayReader(toBytes(files.get(path) ?? "")));
  }
  return writer.close();
}

/** Refuses an unsafe or oversized zip from its table of contents, before unpacking anything. */
export async function listZip(zip: File): Promise<Offered[]> {
  checkLimits(zip.name, [zip]);

  const offered = new Map<string, Offered>();
  for (const entry of await entriesOf(zip)) {
    const path = safePath(zip, entry.filename);
    if (entry.directory) continue;

    if (entry.encrypted)
      throw new Error(`${zip.name} has a password. Unpack it, and open its folder.`);
    if (entry.symlink) throw new Error(`${zip.name} holds a link, ${path}, in place of a file.`);
    if (offered.has(path)) throw new Error(`${zip.name} holds two files called ${path}.`);

    const read = (): Promise<Uint8Array> =>
      entry.getData(new Uint8ArrayWriter(), { checkCrc32: true }).catch((cause: unknown) => {
        throw new Error(`${zip.name} is damaged: ${path} cannot be unpacked.`, { cause });
      });
    offered.set(path, { path, size: entry.uncompressedSize, read });
  }

  const files = [...offered.values()];
  checkLimits(`Unpacked, ${zip.name}`, files);
  return files;
}

async function entriesOf(zip: File): Promise<Entry[]> {
  const reader = new ZipReader(new BlobReader(zip), { filenameValidation: "tolerant" });
  const entries: Entry[] = [];
  let fileCount = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      entries.push(entry);
      if (!entry.directory && ++fileCount > MOST_FILES) break;
    }
  } catch (cause) {
    throw new Error(`${zip.name} is damaged, or is not a zip.`, { cause });
  }
  return entries;
}

function safePath(zip: File, name: string): string {
  // Windows has written zips with its own separator.
  const parts = name.split(/[/\\]/);
  if (parts.includes("..") || /^([/\\]|[a-z]:)|\p{Cc}/iu.test(name)) {
    const path = JSON.stringify(name).replaceAll("\\\\", "\\");
    throw new Error(`${zip.name} was refused: its path ${path} leads outside the pack.`);
  }
  return parts.filter((part) => part !== "" && part !== ".").join("/");
}
