import { signal, type ReadonlySignal } from "@preact/signals";
import type { Files } from "../pack/files";
import type { ChangeOptions, OpenPack } from "../pack/OpenPack";
import { Crash } from "./errors";
import { Lane, type AnswerOf, type RequestOf } from "./Lane";
import type { Change, Changed, Report, Request } from "./messages";
import { changesOf } from "./packFiles";

const QUICK_PATIENCE_MS = 15_000;
const LONG_PATIENCE_MS = 60_000;
/** Long work on a long book gets more time: a minute for each 300 entries or so. */
const LONG_PATIENCE_MS_PER_CHARACTER = 0.2;

interface WaitingEdit {
  change: Change;
  options: ChangeOptions;
}

/** The compiler, for one pack. Each request sees the pack's files as they are when its turn comes. */
export class Compiler {
  private readonly quick = new Lane();
  private readonly long = new Lane();
  private readonly lastReport = signal<Report | undefined>(undefined);
  private readonly restartCount = signal(0);
  private readonly editCount = signal(0);
  private lastWaiting: { edit: WaitingEdit; result: Promise<Changed> } | undefined;

  /** The answer to the latest `check`, whoever asked. */
  readonly report: ReadonlySignal<Report | undefined> = this.lastReport;
  /** Goes up when the worker that holds the language server has been replaced. */
  readonly restarts: ReadonlySignal<number> = this.restartCount;
  /** How many edits have yet to reach the files. */
  readonly pendingEdits: ReadonlySignal<number> = this.editCount;

  constructor(private readonly pack: OpenPack) {}

  /**
   * Fails with a `Refusal` or a `Crash`. Once `abort` is signalled, it fails with an AbortError
   * and, if its turn has not come, costs nothing. Long work that has begun either finishes, which
   * keeps its worker warm, or stops.
   */
  async ask<Type extends Request["type"]>(
    request: RequestOf<Type>,
    abort?: AbortSignal,
    ifBegun: "finish" | "stop" = "finish",
  ): Promise<AnswerOf<Type>> {
    const isLong = isLongWork(request);
    const answer = await (isLong ? this.long : this.quick).schedule(async () => {
      abort?.throwIfAborted();
      const files = this.pack.files.peek();
      if (!isLong) return this.sendQuick<Type>(request, files);

      const stop = (): void => this.long.stop();
      if (ifBegun === "stop") abort?.addEventListener("abort", stop);
      try {
        return await this.long.send<Type>(request, files, longPatienceMs(files));
      } finally {
        abort?.removeEventListener("abort", stop);
      }
    });

    if (request.type === "check") this.lastReport.value = answer as Report;
    abort?.throwIfAborted();
    return answer;
  }

  /** Has the compiler work out a form's change, and makes it in the pack. Edits keep their order. */
  edit(change: Change, options: ChangeOptions): Promise<Changed> {
    // Keys typed faster than they can be worked out go as one edit.
    if (this.lastWaiting && replaces(change, this.lastWaiting.edit.change)) {
      Object.assign(this.lastWaiting.edit, { change, options });
      return this.lastWaiting.result;
    }

    const edit = { change, options };
    this.editCount.value = this.editCount.peek() + 1;
    const result = this.quick.schedule(async () => {
      // The job may start at once, before `lastWaiting` is set below.
      await Promise.resolve();
      if (this.lastWaiting?.edit === edit) this.lastWaiting = undefined;
      try {
        return await this.apply(edit);
      } finally {
        this.editCount.value -= 1;
      }
    }, true);
    this.lastWaiting = { edit, result };
    return result;
  }

  /** Resolves once every edit so far has reached the files, or failed. */
  async settled(): Promise<void> {
    if (this.editCount.peek() > 0) await this.quick.schedule(() => Promise.resolve(), true);
  }

  /** Ends the long request in hand, such as a PDF, which fails with an AbortError. */
  stopLongWork(): void {
    this.long.stop();
  }

  close(): void {
    this.quick.close();
    this.long.close();
  }

  private async apply({ change, options }: WaitingEdit): Promise<Changed> {
    for (;;) {
      const files = this.pack.files.peek();
      const changed = await this.sendQuick({ type: "edit", change }, files);

      // The answer holds whole files, so it must not replace one that has changed meanwhile.
      const changes = changesOf(changed);
      const current = this.pack.files.peek();
      if (Object.keys(changes).every((path) => current.get(path) === files.get(path))) {
        this.pack.change(changes, options);
        return changed;
      }
    }
  }

  /** A request that meets a crash gets a second try, in a new worker. */
  private async sendQuick<Type extends Request["type"]>(
    request: RequestOf<Type>,
    files: Files,
  ): Promise<AnswerOf<Type>> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.quick.send<Type>(request, files, QUICK_PATIENCE_MS * attempt);
      } catch (error) {
        if (!(error instanceof Crash)) throw error;
        this.restartCount.value += 1;
        if (attempt === 2) throw error;
      }
    }
  }
}

/** Long work has a worker of its own, so that typing never waits for it. */
function isLongWork(request: Request): boolean {
  if (request.type === "preview") return request.of.type === "book";
  return ["publish", "picture", "import", "balance"].includes(request.type);
}

function longPatienceMs(files: Files): number {
  let characters = 0;
  for (const content of files.values()) {
    if (typeof content === "string") characters += content.length;
  }
  return LONG_PATIENCE_MS + characters * LONG_PATIENCE_MS_PER_CHARACTER;
}

function replaces(later: Change, earlier: Change): boolean {
  if (later.type !== "set" || earlier.type !== "set") return false;
  return JSON.stringify(later.place) === JSON.stringify(earlier.place);
}
