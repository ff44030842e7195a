import { useLayoutEffect, useState } from "preact/hooks";
import { isAbort, messageOf } from "../../compiler/errors";

export interface Answered<Value> {
  /** The last answer, which stays while the next is worked out. */
  value?: Value;
  error?: string;
  isPending: boolean;
}

/** Asks again whenever `inputs` have changed and then stayed the same for `delayMs`. */
export function useAnswer<Value>(
  ask: (abort: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  delayMs = 0,
): Answered<Value> {
  const [state, setState] = useState<Answered<Value>>({ isPending: true });

  useLayoutEffect(() => {
    const control = new AbortController();
    async function run(): Promise<void> {
      setState((last) => ({ ...last, isPending: true }));
      try {
        const value = await ask(control.signal);
        if (!control.signal.aborted) setState({ value, isPending: false });
      } catch (error) {
        if (control.signal.aborted) return;
        const message = isAbort(error) ? undefined : messageOf(error);
        setState((last) => ({ ...last, error: message, isPending: false }));
      }
    }

    let timer: number | undefined;
    if (state.value === undefined || delayMs === 0) void run();
    else timer = window.setTimeout(() => void run(), delayMs);

    return () => {
      clearTimeout(timer);
      control.abort();
    };
  }, inputs);

  return state;
}
