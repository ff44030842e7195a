import { fromBytes, toBytes, type Content, type Files } from "../pack/files";
import { belongsToPack, checkLimits, MOST_FILES } from "../transfer/limits";

/** A real folder on the author's disk. */
export class Folder {
  /** What the last `read` found. A file is read again only when its stamp has changed. */
  private seen = new Map<string, { stamp: string; content: Content }>();

  constructor(readonly handle: FileSystemDirectoryHandle) {}

  /** Hidden files do not count. */
  async isEmpty(): Promise<boolean> {
    for await (const name of this.handle.keys()) {
      if (belongsToPack(name)) return false;
    }
    return true;
  }

  /** The files that can belong to a pack, unread. */
  async list(): Promise<Map<string, File>> {
    const found = new Map<string, File>();

    const visit = async (folder: FileSystemDirectoryHandle, inside: string): Promise<void> => {
      for await (const entry of folder.values()) {
        const path = inside + entry.name;
        if (entry.kind === "directory") {
          if (belongsToPack(`${path}/`)) await visit(entry, `${path}/`);
        } else if (belongsToPack(path)) {
          const file = await unlessMissing(entry.getFile());
          if (file) found.set(path, file);
        }
        if (found.size > MOST_FILES) return;
      }
    };

    await visit(this.handle, "");
    checkLimits(`The folder ${this.handle.name}`, [...found.values()]);
    return found;
  }

  async read(): Promise<Files> {
    const seen: typeof this.seen = new Map();
    for (const [path, file] of await this.list()) {
      const stamp = stampOf(file);
      const old = this.seen.get(path);
      const isSame = old?.stamp === stamp;
      const content = isSame ? old.content : fromBytes(new Uint8Array(await file.arrayBuffer()));
      seen.set(path, { stamp, content });
    }

    this.seen = seen;
    return new Map([...seen].map(([path, { content }]) => [path, content]));
  }

  /** Writes or deletes a file, unless it has changed since `read`. Answers whether it did. */
  async replace(path: string, content: Content | null): Promise<boolean> {
    const parts = path.split("/");
    const name = parts.pop() ?? path;
    let folder = this.handle;
    for (const part of parts) folder = await folder.getDirectoryHandle(part, { create: true });

    const currentStamp = async (): Promise<string | undefined> => {
      const file = await unlessMissing(folder.getFileHandle(name).then((found) => found.getFile()));
      return file && stampOf(file);
    };
    const expected = this.seen.get(path)?.stamp;
    if ((await currentStamp()) !== expected) return false;

    this.seen.delete(path);
    if (content === null) {
      await folder.removeEntry(name);
      return true;
    }

    // The browser writes beside the file, and `close` swaps the two.
    const file = await folder.getFileHandle(name, { create: true });
    try {
      const stream = await file.createWritable();
      await stream.write(toBytes(content));
      const isUntouched = expected === undefined || (await currentStamp()) === expected;
      await (isUntouched ? stream.close() : stream.abort());
      return isUntouched;
    } catch (error) {
      // An empty file left here would later pass for somebody's change.
      if (expected === undefined) await folder.removeEntry(name);
      throw error;
    }
  }
}

export function canKeepFolders(): boolean {
  return "showDirectoryPicker" in window;
}

function stampOf(file: File): string {
  return `${file.lastModified} ${file.size}`;
}

async function unlessMissing<Found>(finding: Promise<Found>): Promise<Found | undefined> {
  try {
    return await finding;
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  }
}
