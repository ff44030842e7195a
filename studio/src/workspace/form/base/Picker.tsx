import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Place, Suggestion } from "../../../compiler/messages";
import { useDesk } from "../../state/Desk";
import { useAnswer } from "../../state/useAnswer";
import { matching } from "../../state/matching";
import type { Labelling } from "./slot";
import { useOptions } from "./useOptions";

interface Props {
  /** The compiler suggests what may be written here. */
  place: Place;
  labelling: Labelling;
  text: string;
  placeholder: string;
  /** Suggestions that are taken already. */
  without?: string[];
  onType: (text: string) => void;
  onPick: (text: string) => void;
  /** Called for Enter, and when the focus leaves. */
  onDone: () => void;
}

/** A line that can be typed in, or filled from a list. */
export function Picker(props: Props): JSX.Element {
  const { place, labelling, text, placeholder, without = [], onType, onPick, onDone } = props;
  const { compiler } = useDesk();
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<"closed" | "all" | "matching">("closed");
  const isOpen = state !== "closed";

  const { value: suggested = [] } = useAnswer(
    async (abort): Promise<Suggestion[]> =>
      isOpen ? compiler.ask({ type: "suggest", place }, abort) : [],
    [isOpen],
  );
  const free = isOpen ? suggested.filter((option) => !without.includes(option.text)) : [];

  const { list, aria, onKeyDown } = useOptions({
    options: matching(free, state === "matching" ? text : "", (option) => option.label),
    anchor: input,
    isEager: state === "matching" && text !== "",
    onPick(option) {
      setState("closed");
      onPick(option.text);
    },
    onClose: () => setState("closed"),
  });

  function finish(): void {
    setState("closed");
    onDone();
  }

  return (
    <>
      <input
        ref={input}
        class="input picker"
        role="combobox"
        autocomplete="off"
        aria-expanded={list !== null}
        {...labelling}
        {...aria}
        value={text}
        placeholder={placeholder}
        onClick={() => setState("all")}
        onBlur={finish}
        onInput={(event) => {
          setState("matching");
          onType(event.currentTarget.value);
        }}
        onKeyDown={(event) => {
          onKeyDown(event);
          if (event.defaultPrevented || event.isComposing) return;
          if (event.key === "ArrowDown") setState("all");
          if (event.key === "Enter") finish();
        }}
      />
      {list}
    </>
  );
}
