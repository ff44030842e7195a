/** The compiler will not do what was asked. The message is a sentence for the author. */
export class Refusal extends Error {}

/** The compiler panicked or hung. The next request gets a new one. */
export class Crash extends Error {
  constructor(
    readonly detail: string,
    readonly isHang = false,
  ) {
    const what = isHang ? "took too long" : "ran into a fault of its own";
    super(`eemc ${what}, and was restarted. Your text is safe.`);
  }
}

/** Whether a request failed only because its answer was no longer wanted. */
export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
