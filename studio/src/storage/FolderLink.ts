import { signal } from "@preact/signals";
import { messageOf } from "../compiler/errors";
import { changesBetween, isEmpty, withChanges, type Files } from "../pack/files";
import { merge } from "../pack/merge";
import type { OpenPack } from "../pack/OpenPack";
import { belongsToPack } from "../transfer/limits";
import { STORAGE_NAME } from "./database";
import { Folder } from "./Folder";
import { changeFolderFiles, loadFolderFiles } from "./library";
import type { Saver } from "./Saver";

const WRITE_DELAY_MS = 400;
const LOOK_EVERY_MS = 1500;

export type FolderState =
  | { type: "linked" }
  /** Browsers ask again on each visit, and only after a click. */
  | { type: "needsPermission" }
  | { type: "failed"; reason: string };

/** Keeps an open pack and its folder in step. Changes made outside are taken in before any write. */
export class FolderLink {
  readonly state = signal<FolderState>({ type: "linked" });
  /** Whether the folder has every change. */
  readonly isWritten = signal(true);

  private readonly folder: Folder;
  private readonly closing = new AbortController();
  /** What the folder held when it last agreed with the pack, and the stored copy of that. */
  private agreed: { files: Files; stored: Files } | undefined;
  private holdsLock = false;
  private failures = 0;
  private timer: number | undefined;
  private running = Promise.resolve();

  constructor(
    private readonly pack: OpenPack,
    private readonly saver: Saver,
    readonly handle: FileSystemDirectoryHandle,
    private readonly manifest: string,
  ) {
    this.folder = new Folder(handle);

    const stopListening = pack.listen(() => {
      if (this.holdsLock && this.isWritten.peek()) {
        this.isWritten.value = false;
        this.syncIn(WRITE_DELAY_MS);
      }
    });
    this.closing.signal.addEventListener("abort", stopListening);
    window.addEventListener("focus", () => void this.sync(), { signal: this.closing.signal });
    void this.sync();
  }

  async askPermission(): Promise<void> {
    await this.handle.requestPermission({ mode: "readwrite" });
    await this.sync();
  }

  sync(): Promise<void> {
    return (this.running = this.running.then(() => this.attempt()));
  }

  /** Resolves once the work in hand is over. */
  close(): Promise<void> {
    this.closing.abort();
    return this.running;
  }

  private syncIn(delayMs: number): void {
    window.clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.sync(), delayMs);
  }

  private async attempt(): Promise<void> {
    if (this.closing.signal.aborted) return;

    let state: FolderState = { type: "linked" };
    try {
      if ((await this.handle.queryPermission({ mode: "readwrite" })) !== "granted") {
        state = { type: "needsPermission" };
      } else if (await this.takeLock()) {
        await this.exchange();
      }
      this.failures = 0;
    } catch (error) {
      // One failure is no news: a file that is saved while it is being read causes it.
      this.failures += 1;
      if (this.failures > 1) state = { type: "failed", reason: explainFolder(error) };
    }

    if (JSON.stringify(state) !== JSON.stringify(this.state.peek())) this.state.value = state;
    this.syncIn(this.isWritten.peek() || state.type !== "linked" ? LOOK_EVERY_MS : WRITE_DELAY_MS);
  }

  /** One tab at a time deals with the folder. The others reach it through the storage. */
  private async takeLock(): Promise<boolean> {
    this.holdsLock ||= await new Promise<boolean>((resolve, reject) => {
      const name = `${STORAGE_NAME}:folder:${this.pack.id}`;
      const { signal: closing } = this.closing;
      const hold = async (lock: Lock | null): Promise<void> => {
        resolve(lock !== null);
        if (!lock || closing.aborted) return;
        await new Promise((release) => closing.addEventListener("abort", release));
        await this.running;
      };
      navigator.locks.request(name, { ifAvailable: true }, hold).catch(reject);
    });
    return this.holdsLock;
  }

  private async exchange(): Promise<void> {
    const agreed = (this.agreed ??= await this.loadAgreed());
    const theirs = await this.folder.read();
    const hadManifest =
      agreed.files.has(this.manifest) && this.pack.files.peek().has(this.manifest);
    if (hadManifest && !theirs.has(this.manifest)) {
      throw new Error(`Its ${this.manifest} is gone, so it may no longer be this pack’s folder.`);
    }

    const { changes, setAside } = merge(agreed.files, this.pack.files.peek(), theirs);
    this.pack.takeIn(changes, "Changes from the folder");
    this.saver.setAside(setAside, "folder");
    agreed.files = theirs;

    try {
      for (const [path, content] of Object.entries(changesBetween(theirs, this.writable()))) {
        if (await this.folder.replace(path, content)) {
          agreed.files = withChanges(agreed.files, { [path]: content });
        }
      }
      this.isWritten.value = isEmpty(changesBetween(agreed.files, this.writable()));
    } finally {
      await this.storeAgreed(agreed);
    }
  }

  private writable(): Files {
    return new Map([...this.pack.files.peek()].filter(([path]) => belongsToPack(path)));
  }

  private async loadAgreed(): Promise<{ files: Files; stored: Files }> {
    // Without storage nothing was agreed, and any difference shows as a conflict.
    const canStore = await this.saver.save();
    const files: Files = canStore ? await loadFolderFiles(this.pack.id) : new Map();
    return { files, stored: files };
  }

  private async storeAgreed(agreed: { files: Files; stored: Files }): Promise<void> {
    const changes = changesBetween(agreed.stored, agreed.files);

    // The pack goes first. Stored without it, the folder's news would later look like ours to undo.
    if (!isEmpty(changes)) {
      if (!(await this.saver.save())) return;
      await changeFolderFiles(this.pack.id, changes);
    }
    agreed.stored = agreed.files;
  }
}

function explainFolder(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "NotFoundError") return "It has been moved or deleted.";
  if (name === "QuotaExceededError") return "The disk is full.";
  return messageOf(error);
}
