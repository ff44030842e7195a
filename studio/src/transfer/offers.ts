// Files that the author chooses or drops.
import { belongsToPack, checkLimits, MOST_FILES, type Offered } from "./limits";

export function offerFile(file: File, path = file.webkitRelativePath || file.name): Offered {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

/** Shows the browser's file chooser. Cancelling it gives no files. */
export function chooseFiles(options: { folder?: boolean; multiple?: boolean }): Promise<File[]> {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = options.multiple ?? false;
  input.webkitdirectory = options.folder ?? false;

  return new Promise((resolve) => {
    input.onchange = input.oncancel = (): void => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Every file in a dropped folder, with paths that start with its name. */
export async function offerDroppedFolder(root: FileSystemDirectoryEntry): Promise<Offered[]> {
  const offered: Offered[] = [];

  async function visit(folder: FileSystemDirectoryEntry, inside: string): Promise<void> {
    const reader = folder.createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) return;

      for (const entry of batch) {
        const path = inside + entry.name;
        if (entry.isFile) {
          const file = await new Promise<File>((...ends) =>
            (entry as FileSystemFileEntry).file(...ends),
          );
          offered.push(offerFile(file, `${root.name}/${path}`));
        } else if (belongsToPack(`${path}/`)) {
          await visit(entry as FileSystemDirectoryEntry, `${path}/`);
        }
      }
      if (offered.length > MOST_FILES) checkLimits(root.name, offered);
    }
  }

  await visit(root, "");
  return offered;
}
