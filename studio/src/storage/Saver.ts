import { signal } from "@preact/signals";
import { changesBetween, isEmpty, withChanges, type Changes, type Files } from "../pack/files";
import { merge } from "../pack/merge";
import type { Happening, OpenPack } from "../pack/OpenPack";
import { explainStorage, newId, STORAGE_NAME, type Conflict, type StoredPack } from "./database";
import type { Step } from "./history";
import { savePack, type Amendment, type Stored } from "./library";
import { findRescues, forgetRescue, leaveRescue, type Rescue } from "./rescue";

const TYPING_DELAY_MS = 250;
const RETRY_DELAY_MS = 5000;

/** Keeps an open pack and the browser's storage in step, with any number of tabs at work on it. */
export class Saver {
  /** The pack's record, with the amendments that are yet to be stored. */
  readonly record;
  readonly isSaved = signal(false);
  /** Why the last attempt to save failed. */
  readonly failure = signal<string | undefined>(undefined);

  private readonly writer = newId();
  private readonly otherTabs;
  private readonly closing = new AbortController();
  /** These lead from the known files to the open pack's. */
  private steps: Step[] = [];
  private amendments: Amendment[] = [];
  private rescues: Rescue[] = [];
  private timer: number | undefined;
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly pack: OpenPack,
    private known: Stored,
  ) {
    this.record = signal<StoredPack>(known.record);
    this.otherTabs = new BroadcastChannel(`${STORAGE_NAME}:${pack.id}`);

    const options = { signal: this.closing.signal };
    const saveNow = (): void => void this.save();
    this.otherTabs.addEventListener("message", saveNow, options);
    window.addEventListener("focus", saveNow, options);
    document.addEventListener("visibilitychange", saveNow, options);
    window.addEventListener("pagehide", () => this.leaveUnsavedText(), options);
    options.signal.onabort = pack.listen((happening) => this.note(happening));

    this.takeInRescues();
    saveNow();
  }

  /** Takes in other tabs' changes and stores this one's. Answers whether that succeeded. */
  save(): Promise<boolean> {
    window.clearTimeout(this.timer);
    this.timer = undefined;

    const result = this.running.then(() => this.attempt());
    this.running = result;
    return result;
  }

  amend(amendment: Amendment): void {
    this.amendments.push(amendment);
    this.record.value = amendment(this.record.peek());
    this.saveIn(0);
  }

  /** Keeps the author's versions of some files until they have decided on each. */
  setAside(versions: Changes, rival: Conflict["rival"]): void {
    for (const [path, mine] of Object.entries(versions)) {
      const conflict = { id: newId(), path, rival, mine };
      this.amend((record) => ({ ...record, conflicts: [...record.conflicts, conflict] }));
    }
  }

  /** Whether closing the page at this instant could lose something. */
  isAtRisk(): boolean {
    if (this.failure.peek() !== undefined) return !this.isSaved.peek();
    return Object.values(this.unsaved()).some((content) => content instanceof Uint8Array);
  }

  close(): void {
    this.closing.abort();
    window.clearTimeout(this.timer);
    this.otherTabs.close();
  }

  private note(happening: Happening): void {
    this.steps.push({ ...happening, at: Date.now() });
    this.isSaved.value = false;
    this.saveIn(happening.mergeKey === undefined ? 0 : TYPING_DELAY_MS);
  }

  private saveIn(delayMs: number): void {
    this.timer ??= window.setTimeout(() => void this.save(), delayMs);
  }

  private async attempt(): Promise<boolean> {
    if (this.closing.signal.aborted) return false;

    try {
      while (!(await this.store()));
      this.failure.value = undefined;
      return true;
    } catch (error) {
      this.failure.value = explainStorage(error);
      this.saveIn(RETRY_DELAY_MS);
      return false;
    }
  }

  /** Answers false if it first had to catch up with another tab. */
  private async store(): Promise<boolean> {
    const { known, writer } = this;
    const steps = [...this.steps];
    const amendments = [...this.amendments];
    const rescueCount = this.rescues.length;
    const stored = await savePack({ known, steps, amendments, writer });
    if (stored.isBehind) {
      this.catchUp(stored);
      return false;
    }

    this.known = stored;
    this.steps.splice(0, steps.length);
    this.amendments.splice(0, amendments.length);
    this.record.value = this.amendments.reduce((record, amend) => amend(record), stored.record);
    this.isSaved.value = this.steps.length === 0;

    for (const rescue of this.rescues.splice(0, rescueCount)) {
      // A rescue that was left during this save has taken the earlier one's place.
      const isReplaced = this.rescues.some((later) => later.writer === rescue.writer);
      if (!isReplaced) forgetRescue(this.pack.id, rescue);
    }

    const hasWritten = steps.length + amendments.length > 0;
    if (hasWritten && !this.closing.signal.aborted) this.otherTabs.postMessage("saved");
    return true;
  }

  private catchUp(theirs: Stored): void {
    const label = this.steps.at(-1)?.label ?? "";
    const { changes, setAside } = merge(this.known.files, this.pack.files.peek(), theirs.files);
    this.pack.takeIn(changes, "Changes from another tab");
    this.setAside(setAside, "tab");

    // Their steps are in the history already. What remains of ours follows them, as one.
    const after = this.pack.files.peek();
    const isLevel = isEmpty(changesBetween(theirs.files, after));
    this.known = { record: theirs.record, files: isLevel ? after : theirs.files };
    this.steps = isLevel ? [] : [{ label, at: Date.now(), before: theirs.files, after }];
  }

  private unsaved(): Changes {
    return changesBetween(this.known.files, this.pack.files.peek());
  }

  private leaveUnsavedText(): void {
    if (this.steps.length === 0) return;

    // A save may be under way, so even a file that was changed and changed back is unsure.
    const files = this.pack.files.peek();
    const paths = this.steps.flatMap((step) =>
      Object.keys(changesBetween(step.before, step.after)),
    );
    const unsure = Object.fromEntries(paths.map((path) => [path, files.get(path) ?? null]));
    const { writer } = this;
    const { revision } = this.known.record;
    leaveRescue(this.pack.id, writer, revision, unsure);

    // If the page comes back to life, its next save makes the rescue needless.
    this.rescues.push({ writer, revision, texts: {} });
  }

  private takeInRescues(): void {
    this.rescues = findRescues(this.pack.id);
    const { revision, writer } = this.known.record;

    for (const rescue of this.rescues) {
      const files: Files = this.pack.files.peek();
      const changes = changesBetween(files, withChanges(files, rescue.texts));
      const isLatest = rescue.revision === revision || rescue.writer === writer;
      if (isLatest && this.steps.length === 0) {
        this.pack.change(changes, { label: "The last changes before the tab closed" });
      } else {
        this.setAside(changes, "tab");
      }
    }
  }
}
