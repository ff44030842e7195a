import { changesBetween, type Files } from "../pack/files";
import { Crash, Refusal } from "./errors";
import type { Answer, PackFile, Request } from "./messages";
import { toPackFile } from "./packFiles";
import type { FromWorker, ToWorker } from "./worker";
import CompilerWorker from "./worker?worker&inline";

export type RequestOf<Type extends Request["type"]> = Request & { type: Type };
export type AnswerOf<Type extends Request["type"]> = Extract<Answer, Record<Type, unknown>>[Type];

/** One worker with its copy of the files, and the jobs that wait for it. */
export class Lane {
  private worker: Worker | undefined;
  private mirrored: Files | undefined;
  private interrupt: ((reason: Error) => void) | undefined;
  private readonly urgent: (() => Promise<void>)[] = [];
  private readonly ordinary: (() => Promise<void>)[] = [];
  private isWorking = false;
  private isClosed = false;

  /** Runs `job` once it has the worker to itself. Urgent jobs go first, each sort in order. */
  schedule<Result>(job: () => Promise<Result>, isUrgent = false): Promise<Result> {
    return new Promise((resolve, reject) => {
      (isUrgent ? this.urgent : this.ordinary).push(() => job().then(resolve, reject));
      if (!this.isWorking) void this.work();
    });
  }

  /** Asks about `files`. Only a scheduled job may call this. */
  async send<Type extends Request["type"]>(
    request: RequestOf<Type>,
    files: Files,
    patienceMs: number,
  ): Promise<AnswerOf<Type>> {
    const module = await globalThis.compilerModule;
    if (!this.worker) {
      this.worker = new CompilerWorker();
      this.worker.postMessage({ module } satisfies ToWorker);
    }

    const requests = files === this.mirrored ? [request] : [this.syncTo(files), request];
    const answer = JSON.parse(await this.exchange(this.worker, requests, patienceMs)) as Answer;
    if ("refused" in answer) throw new Refusal(answer.refused);
    return (answer as Record<string, unknown>)[request.type] as AnswerOf<Type>;
  }

  /** Ends the request in hand. The next one starts a new worker. */
  stop(): void {
    this.interrupt?.(new DOMException("The work was stopped.", "AbortError"));
  }

  /** Ends the worker. Whoever still waits for it is not answered. */
  close(): void {
    this.isClosed = true;
    this.interrupt = undefined;
    this.discardWorker();
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    while (!this.isClosed) {
      const job = this.urgent.shift() ?? this.ordinary.shift();
      if (!job) break;
      await job();
    }
    this.isWorking = false;

    if (this.isClosed) this.discardWorker();
  }

  private syncTo(files: Files): Request {
    const reset = !this.mirrored;
    const changes = changesBetween(this.mirrored ?? new Map(), files);
    this.mirrored = files;

    const write: PackFile[] = [];
    const remove: string[] = [];
    for (const [path, content] of Object.entries(changes)) {
      if (content === null) remove.push(path);
      else write.push(toPackFile(path, content));
    }
    return { type: "sync", reset, write, remove };
  }

  private exchange(worker: Worker, requests: Request[], patienceMs: number): Promise<string> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.interrupt?.(new Crash("no answer", true)), patienceMs);
      const finish = (): void => {
        clearTimeout(timer);
        this.interrupt = undefined;
      };

      this.interrupt = (reason): void => {
        finish();
        this.discardWorker();
        reject(reason);
      };
      worker.onerror = (event): void => this.interrupt?.(new Crash(event.message));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => {
        if ("crash" in data) {
          this.interrupt?.(new Crash(data.crash));
        } else {
          finish();
          resolve(data.answer);
        }
      };

      worker.postMessage({ requests: requests.map(toJson) } satisfies ToWorker);
    });
  }

  private discardWorker(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.mirrored = undefined;
  }
}

/** Half of a surrogate pair is a string to JavaScript, but not to Rust. */
function toJson(request: Request): string {
  return JSON.stringify(request, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}
