import { useState } from "preact/hooks";
import { isAbort, messageOf } from "../compiler/errors";

export interface Task {
  /** What is under way, as given to `run`. */
  doing: string | undefined;
  failure: string | undefined;
  run: (doing: string, work: () => Promise<unknown>) => void;
}

/** Work that a button starts, with its progress and its failure for the screen to show. */
export function useTask(): Task {
  const [state, setState] = useState<{ doing?: string; failure?: string }>({});

  function run(doing: string, work: () => Promise<unknown>): void {
    setState({ doing });
    work().then(
      () => setState({}),
      (error: unknown) => setState(isAbort(error) ? {} : { failure: messageOf(error) }),
    );
  }

  return { doing: state.doing, failure: state.failure, run };
}
