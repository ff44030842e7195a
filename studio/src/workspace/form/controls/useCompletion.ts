import { useRef, useState } from "preact/hooks";
import type { Suggestion } from "../../../compiler/messages";
import { useDesk } from "../../state/Desk";
import { invitesCompletion, matching } from "../../state/matching";

interface Offer {
  /** The text before what is being completed. The offer holds for as long as that is unchanged. */
  before: string;
  /** How much of the text after the caret an option replaces. */
  reach: number;
  options: Suggestion[];
}

interface Completion {
  options: Suggestion[];
  /** Where the words being completed start. */
  from: number;
  ask: (text: string, caret: number) => void;
  close: () => void;
  /** The text with an option taken, and where the caret then is. */
  taken: (option: Suggestion) => { text: string; caret: number };
}

/** The compiler's completions for a prose field. They narrow at once as the author types on. */
export function useCompletion(text: string): Completion {
  const { compiler } = useDesk();
  const [offer, setOffer] = useState<Offer>();
  const [caret, setCaret] = useState(0);
  const asking = useRef<AbortController>();

  const from = offer?.before.length ?? 0;
  const typed = text.slice(from, caret);
  const holds = offer !== undefined && caret >= from && text.startsWith(offer.before);

  return {
    options:
      holds && invitesCompletion(offer.before, typed)
        ? matching(offer.options, typed, (it) => it.label)
        : [],
    from,
    ask(text, cursor) {
      setCaret(cursor);
      asking.current?.abort();
      asking.current = new AbortController();
      compiler.ask({ type: "complete", text, cursor }, asking.current.signal).then(
        (found) =>
          setOffer(
            found
              ? { ...found, before: text.slice(0, found.from), reach: found.to - cursor }
              : undefined,
          ),
        // The next key asks again, and a compiler that fails is reported by the check.
        () => undefined,
      );
    },
    close() {
      asking.current?.abort();
      setOffer(undefined);
    },
    taken: (option) => ({
      text: text.slice(0, from) + option.text + text.slice(caret + (offer?.reach ?? 0)),
      caret: from + option.text.length,
    }),
  };
}
