import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import { changesBetween, isEmpty, withChanges, type Changes, type Files } from "./files";
import { merge } from "./merge";

export interface ChangeOptions {
  /** What the author did, for Undo and the history: "Delete Bog Heron". */
  label: string;
  /** Changes that follow each other closely with the same key, as typing does, are undone as one. */
  mergeKey?: string;
}

/** What last happened to the files. */
export interface Happening extends ChangeOptions {
  before: Files;
  after: Files;
}

const TYPING_PAUSE_MS = 1500;
const MOST_STEPS = 500;

/** The files of the pack being edited, and the one undo history that forms and text share. */
export class OpenPack {
  private readonly current = signal<Files>(new Map());
  private readonly done = signal<readonly Happening[]>([]);
  private readonly undone = signal<readonly Happening[]>([]);
  private readonly listeners = new Set<(happening: Happening) => void>();
  private mergeUntil = 0;

  private readonly filesIfUndone = computed(() => {
    const step = this.done.value.at(-1);
    return step && replayed(step.after, step.before, this.current.value);
  });
  private readonly filesIfRedone = computed(() => {
    const step = this.undone.value.at(-1);
    return step && replayed(step.before, step.after, this.current.value);
  });

  readonly files: ReadonlySignal<Files> = this.current;
  /** The label of what `undo` would take back, if anything. */
  readonly undoLabel = computed(() => this.filesIfUndone.value && this.done.value.at(-1)?.label);
  readonly redoLabel = computed(() => this.filesIfRedone.value && this.undone.value.at(-1)?.label);

  constructor(
    readonly id: string,
    files: Files,
  ) {
    this.current.value = files;
  }

  /** A file's text, unless it is missing or is not text. Reading it subscribes, as with a signal. */
  text(path: string): string | undefined {
    const content = this.current.value.get(path);
    return typeof content === "string" ? content : undefined;
  }

  change(changes: Changes, options: ChangeOptions): void {
    const before = this.current.peek();
    const after = withChanges(before, changes);
    if (isEmpty(changesBetween(before, after))) return;

    const steps = [...this.done.peek()];
    const last = steps.at(-1);
    const goesOn = options.mergeKey !== undefined && options.mergeKey === last?.mergeKey;
    if (goesOn && performance.now() < this.mergeUntil) {
      steps[steps.length - 1] = { ...last, ...options, after };
    } else {
      steps.push({ ...options, before, after });
    }
    this.mergeUntil = performance.now() + TYPING_PAUSE_MS;

    this.moveTo(after, options, steps.slice(-MOST_STEPS), []);
  }

  /** A change made in another tab or program. It is not this author's to undo. */
  takeIn(changes: Changes, label: string): void {
    if (isEmpty(changes)) return;

    this.mergeUntil = 0;
    const after = withChanges(this.current.peek(), changes);
    this.moveTo(after, { label }, this.done.peek(), this.undone.peek());
  }

  undo(): void {
    const step = this.done.peek().at(-1);
    const files = this.filesIfUndone.peek();
    if (!step || !files) return;

    this.mergeUntil = 0;
    const options = { label: `Undo: ${step.label}` };
    this.moveTo(files, options, this.done.peek().slice(0, -1), [...this.undone.peek(), step]);
  }

  redo(): void {
    const step = this.undone.peek().at(-1);
    const files = this.filesIfRedone.peek();
    if (!step || !files) return;

    this.mergeUntil = 0;
    const options = { label: `Redo: ${step.label}` };
    this.moveTo(files, options, [...this.done.peek(), step], this.undone.peek().slice(0, -1));
  }

  /** Calls `listener` after each change, undo and redo. Returns the function that stops it. */
  listen(listener: (happening: Happening) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private moveTo(
    after: Files,
    options: ChangeOptions,
    done: readonly Happening[],
    undone: readonly Happening[],
  ): void {
    const before = this.current.peek();
    batch(() => {
      this.current.value = after;
      this.done.value = done;
      this.undone.value = undone;
      for (const listener of this.listeners) listener({ ...options, before, after });
    });
  }
}

/** Makes in `files` the change between `from` and `to`, unless it would overwrite somebody else's. */
function replayed(from: Files, to: Files, files: Files): Files | undefined {
  if (files === from) return to;

  const { changes, setAside } = merge(from, files, to);
  return isEmpty(setAside) ? withChanges(files, changes) : undefined;
}
