import { computed, effect, signal } from "@preact/signals";
import { Compiler } from "../compiler/Compiler";
import type { Description } from "../compiler/messages";
import { OpenPack } from "../pack/OpenPack";
import type { Conflict, StoredPack } from "../storage/database";
import { Folder } from "../storage/Folder";
import { FolderLink } from "../storage/FolderLink";
import { clearFolderFiles, type Stored } from "../storage/library";
import { Saver } from "../storage/Saver";
import { downloadZip } from "../transfer/download";
import { fileStem } from "../ui/words";

/** A pack while it is open: its files, its compiler, and all that keeps it safe. */
export class PackSession {
  readonly pack: OpenPack;
  readonly compiler: Compiler;
  readonly saver: Saver;
  readonly folder = signal<FolderLink | undefined>(undefined);
  /** Text that came with the pack's files, and waits to be shown to the author as an import. */
  readonly toImport = signal<readonly File[]>([]);
  readonly name = computed(() => this.saver.record.value.name);

  private readonly stops: (() => void)[];

  constructor(
    stored: Stored,
    readonly description: Description,
  ) {
    this.pack = new OpenPack(stored.record.id, stored.files);
    this.compiler = new Compiler(this.pack);
    this.saver = new Saver(this.pack, stored);

    const linked = computed(() => this.saver.record.value.folder?.linked);
    this.stops = [
      effect(() => this.keepListingCurrent()),
      effect(() => (linked.value === undefined ? undefined : this.linkFolder())),
    ];
  }

  /** Stores every change so far. Answers whether the pack is safe to close. */
  async save(): Promise<boolean> {
    await this.compiler.settled();
    await this.saver.save();
    await this.folder.peek()?.sync();
    return this.saver.isSaved.peek();
  }

  isAtRisk(): boolean {
    return this.compiler.pendingEdits.peek() > 0 || this.saver.isAtRisk();
  }

  /** Waits for nothing, as it is the way out when the compiler or the storage is stuck. */
  async downloadSource(): Promise<string> {
    const { name, revision } = this.saver.record.peek();
    const fileName = await downloadZip(this.pack.files.peek(), `${fileStem(name)}-source`);
    this.saver.amend((record) => ({ ...record, zipped: { at: Date.now(), revision } }));
    return fileName;
  }

  /** Moves the pack into `chosen` if that is empty, and otherwise into a new folder inside it. */
  async keepIn(chosen: FileSystemDirectoryHandle): Promise<void> {
    let handle = chosen;
    if (!(await new Folder(chosen).isEmpty())) {
      handle = await chosen.getDirectoryHandle(fileStem(this.name.peek()), { create: true });
      if (!(await new Folder(handle).isEmpty())) {
        throw new Error(
          `${chosen.name}/${handle.name} already holds files. Choose an empty folder.`,
        );
      }
    }

    await this.folder.peek()?.close();
    if (await this.saver.save()) await clearFolderFiles(this.pack.id);
    this.setFolder({ handle, linked: Date.now() });
  }

  leaveFolder(): void {
    this.setFolder(undefined);
  }

  resolve(conflict: Conflict, keep: "mine" | "theirs"): void {
    const { path } = conflict;
    const theirs = this.pack.files.peek().get(path) ?? null;

    // The version that loses still passes through the history.
    this.pack.change({ [path]: conflict.mine }, { label: `Your version of ${path}` });
    if (keep === "theirs") {
      this.pack.change({ [path]: theirs }, { label: `The other version of ${path}` });
    }

    this.saver.amend((record) => {
      return { ...record, conflicts: record.conflicts.filter(({ id }) => id !== conflict.id) };
    });
  }

  close(): void {
    for (const stop of this.stops) stop();
    this.saver.close();
    this.compiler.close();
  }

  private setFolder(folder: StoredPack["folder"]): void {
    this.saver.amend((record) => ({ ...record, folder }));
  }

  private linkFolder(): (() => void) | undefined {
    const handle = this.saver.record.peek().folder?.handle;
    if (!handle) return undefined;

    const link = new FolderLink(this.pack, this.saver, handle, this.description.manifestFile);
    this.folder.value = link;
    return () => {
      void link.close();
      this.folder.value = undefined;
    };
  }

  private keepListingCurrent(): void {
    const report = this.compiler.report.value;
    if (!report) return;

    // A manifest with a syntax error does not take the pack's name away.
    const { manifestFile } = this.description;
    const isBroken = report.faults.some(
      (fault) => fault.isSyntax && fault.place.file === manifestFile,
    );
    const listed = this.saver.record.peek();
    const name = isBroken || !report.name ? listed.name : report.name;
    const entryCount = report.entries.length;
    if (name !== listed.name || entryCount !== listed.entryCount) {
      this.saver.amend((record) => ({ ...record, name, entryCount }));
    }
  }
}
