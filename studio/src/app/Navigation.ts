import { signal } from "@preact/signals";
import type { Compiler } from "../compiler/Compiler";
import type { Description } from "../compiler/messages";
import type { Files } from "../pack/files";
import { explainStorage, newId, type StoredPack } from "../storage/database";
import { changeFolderFiles, loadPack } from "../storage/library";
import { dismissToast, toast } from "../ui/toast";
import { PackSession } from "./PackSession";

const PACK_HASH = "#pack-";

/** Which pack is open. The address says so, which makes Reload, Back and new tabs work. */
export class Navigation {
  /** With none, the start screen shows. */
  readonly session = signal<PackSession | undefined>(undefined);
  /** Packs that were left while they could not be stored. They stay in memory, and keep trying. */
  readonly stranded = signal<readonly PackSession[]>([]);
  /** A lone document that was opened on the start screen, and waits to be shown as an import. */
  readonly toImport = signal<File | undefined>(undefined);

  private running = Promise.resolve();

  constructor(
    /** For requests that need no pack. */
    readonly compiler: Compiler,
    readonly description: Description,
  ) {
    window.addEventListener("hashchange", () => void this.follow());
    window.addEventListener("beforeunload", (event) => {
      const sessions = [this.session.peek(), ...this.stranded.peek()];
      if (sessions.some((session) => session?.isAtRisk())) event.preventDefault();
    });
  }

  /** Goes where the address says. */
  follow(): Promise<void> {
    return (this.running = this.running.then(() => this.goTo(packInAddress())));
  }

  create(name: string, files: Files): PackSession {
    return this.begin(newRecord(name), files);
  }

  /** For a pack that has just been read from a folder, and goes on living there. */
  async createInFolder(handle: FileSystemDirectoryHandle, files: Files): Promise<void> {
    const record = { ...newRecord(handle.name), folder: { handle, linked: Date.now() } };

    // If the storage fails here, it fails for the pack too, which then raises the alarm.
    await changeFolderFiles(record.id, Object.fromEntries(files)).catch(() => undefined);
    this.begin(record, files);
  }

  private begin(record: StoredPack, files: Files): PackSession {
    const session = new PackSession({ record, files }, this.description);

    const left = this.session.peek();
    if (left) void this.leave(left);

    void askToPersist();
    dismissToast();
    this.session.value = session;
    location.hash = addressOf(record.id);
    return session;
  }

  private async goTo(id: string | undefined): Promise<void> {
    const left = this.session.peek();
    if (left?.pack.id === id) return;

    if (left) await this.leave(left);
    const session = id === undefined ? undefined : await this.open(id);
    if (!session && id !== undefined) history.replaceState(null, "", "#");
    this.session.value = session;
  }

  private async leave(session: PackSession): Promise<void> {
    // A toast may offer to undo something in the pack.
    dismissToast();
    if (await session.save()) session.close();
    else this.stranded.value = [...this.stranded.peek(), session];
  }

  private async open(id: string): Promise<PackSession | undefined> {
    const stranded = this.stranded.peek().find((session) => session.pack.id === id);
    if (stranded) {
      this.stranded.value = this.stranded.peek().filter((session) => session !== stranded);
      return stranded;
    }

    try {
      const stored = await loadPack(id);
      if (stored) return new PackSession(stored, this.description);
      toast("That pack is not in this browser. Open its zip or its folder.", { error: true });
    } catch (error) {
      toast(explainStorage(error), { error: true });
    }
    return undefined;
  }
}

function newRecord(name: string): StoredPack {
  const now = Date.now();
  return { id: newId(), name, created: now, changed: now, revision: 0, writer: "", conflicts: [] };
}

export function addressOf(pack: string): string {
  return PACK_HASH + pack;
}

function packInAddress(): string | undefined {
  return location.hash.startsWith(PACK_HASH) ? location.hash.slice(PACK_HASH.length) : undefined;
}

/** Asks the browser not to clear the storage by itself. Answers whether it has promised. */
export async function askToPersist(): Promise<boolean> {
  try {
    return await navigator.storage.persist();
  } catch {
    // Pages served without HTTPS cannot ask.
    return false;
  }
}
