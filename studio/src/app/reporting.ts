import { isAbort, messageOf } from "../compiler/errors";
import { toast } from "../ui/toast";

/** A handler that starts some work, and tells the author if it fails. */
export function reporting(work: () => Promise<unknown>): () => void {
  return () => {
    work().catch((error: unknown) => {
      if (!isAbort(error)) toast(messageOf(error), { error: true });
    });
  };
}
