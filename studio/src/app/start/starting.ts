// The ways for a pack to come into the Studio. Each leaves it open.
import { filesOf } from "../../compiler/packFiles";
import { toBytes, type Files } from "../../pack/files";
import { canKeepFolders, Folder } from "../../storage/Folder";
import { listPacks } from "../../storage/library";
import { arrange } from "../../transfer/arrange";
import type { Offered } from "../../transfer/limits";
import { chooseFiles, offerDroppedFolder, offerFile } from "../../transfer/offers";
import { listZip } from "../../transfer/zip";
import { toast } from "../../ui/toast";
import { extensionOf } from "../../workspace/state/pictures";
import { addressOf, type Navigation } from "../Navigation";
import type { PackSession } from "../PackSession";
import { listed } from "../../ui/words";
import { EXAMPLE } from "./example";

export const UNNAMED = "My Pack";
const TEXT_EXTENSIONS = ["txt", "text", "md", "markdown", "csv", "tsv"];

export async function startEmpty(
  navigation: Navigation,
  name: string,
  srdText = false,
): Promise<PackSession> {
  return navigation.create(name, await emptyPack(navigation, name, srdText));
}

export function startExample(navigation: Navigation): void {
  navigation.create("The example", EXAMPLE);
}

export async function startFromFiles(navigation: Navigation, files: File[]): Promise<void> {
  const [first] = files;
  if (!first) return;

  if (files.length === 1 && isForImport(navigation, first.name)) {
    navigation.toImport.value = first;
    return;
  }

  if (!files.some((file) => /\.zip$/i.test(file.name))) {
    const offered = files.map((file) => offerFile(file));
    return startFrom(navigation, files.length > 1 ? "Your choice of files" : first.name, offered);
  }

  if (files.length > 1) throw new Error("Open a zip on its own, without other files.");
  return startFrom(navigation, first.name, await listZip(first));
}

/** Where the browser allows it, the pack goes on living in the folder. Elsewhere it is copied. */
export async function startFromFolder(navigation: Navigation): Promise<void> {
  if (!canKeepFolders()) {
    const files = await chooseFiles({ folder: true });
    const folder = files[0]?.webkitRelativePath.split("/")[0];
    const offered = files.map((file) => offerFile(file));
    return folder === undefined ? undefined : startFrom(navigation, folder, offered);
  }

  return startInFolder(navigation, await window.showDirectoryPicker({ mode: "readwrite" }));
}

async function startInFolder(
  navigation: Navigation,
  chosen: FileSystemDirectoryHandle,
): Promise<void> {
  let handle = chosen;
  const { manifestFile } = navigation.description;
  const offered = [...(await new Folder(handle).list())].map(([path, file]) =>
    offerFile(file, path),
  );
  const { files, root } = await arrange(handle.name, offered, manifestFile);
  if (!files.has(manifestFile)) return startFrom(navigation, handle.name, offered);

  for (const name of root.split("/").slice(0, -1)) handle = await handle.getDirectoryHandle(name);
  for (const { id, folder } of await listPacks().catch(() => [])) {
    if (await folder?.handle.isSameEntry(handle)) {
      location.hash = addressOf(id);
      return;
    }
  }
  await navigation.createInFolder(handle, files);
}

export async function startFromDrop(navigation: Navigation, dropped: DataTransfer): Promise<void> {
  const item = [...dropped.items].find((each) => each.webkitGetAsEntry()?.isDirectory);
  if (!item) return startFromFiles(navigation, [...dropped.files]);
  if (dropped.files.length > 1) throw new Error("Drop a folder on its own, without other files.");

  if (canKeepFolders()) {
    return startInFolder(
      navigation,
      (await item.getAsFileSystemHandle()) as FileSystemDirectoryHandle,
    );
  }
  const folder = item.webkitGetAsEntry() as FileSystemDirectoryEntry;
  return startFrom(navigation, folder.name, await offerDroppedFolder(folder));
}

async function startFrom(navigation: Navigation, what: string, offered: Offered[]): Promise<void> {
  const { manifestFile } = navigation.description;
  const { files, leftOut } = await arrange(what, offered, manifestFile);

  if (files.has(manifestFile)) navigation.create(what.replace(/\.zip$/i, ""), files);
  else await startFromLoose(navigation, what, files);

  if (leftOut.length > 0) toast(`Left out, as no part of the pack: ${listed(leftOut)}`);
}

/** Entries and pictures join a new pack as they are. Any other text is offered as an import. */
async function startFromLoose(navigation: Navigation, what: string, loose: Files): Promise<void> {
  const files = new Map(await emptyPack(navigation, UNNAMED));
  const toImport: File[] = [];
  for (const [path, content] of loose) {
    if (isForImport(navigation, path)) {
      toImport.push(new File([toBytes(content)], path));
    } else {
      files.set(path, content);
    }
  }

  if (toImport.length === 0 && ![...loose.keys()].some((path) => /\.toml$/i.test(path))) {
    throw new Error(
      `${what} holds nothing that the Studio can start from. It opens packs, Word documents, ` +
        "spreadsheets, TOML, Markdown and plain text. From a PDF, copy the text and paste it.",
    );
  }
  navigation.create(UNNAMED, files).toImport.value = toImport;
}

function isForImport({ description }: Navigation, path: string): boolean {
  return [...TEXT_EXTENSIONS, ...description.importExtensions].includes(extensionOf(path));
}

async function emptyPack(navigation: Navigation, name: string, srdText = false): Promise<Files> {
  return filesOf(await navigation.compiler.ask({ type: "start", name, srdText }));
}
