import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { IconButton } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { listed } from "../../../ui/words";
import { act, offerUndo, rearrange } from "../../state/actions";
import { inside } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { Picker } from "../base/Picker";
import { listOf, textOf, type ControlProps } from "../base/slot";
import { useValue } from "../base/useDraft";

/** A list of names or words, each picked from suggestions. */
export function Chips({ slot, control, labelling }: ControlProps<"list">): JSX.Element {
  const desk = useDesk();
  const { value, choose } = useValue(slot);
  const [typed, setTyped] = useState("");
  const box = useRef<HTMLDivElement>(null);

  const isOwn = value !== undefined && value !== null;
  const words = listOf(isOwn ? value : slot.inherited).map(textOf);
  const label = `Change ${slot.field.label}`;

  // The author's own list is changed item by item, which leaves its comments alone.
  function add(word: string): void {
    setTyped("");
    if (!word) return;
    if (isOwn || words.length === 0)
      act(desk, label, { type: "insert", list: slot.place, index: null, values: [word] });
    else choose([...words, word]);
  }

  function drop(index: number): void {
    box.current?.querySelector("input")?.focus();
    if (!isOwn) {
      choose(words.filter((_, at) => at !== index));
      return;
    }

    // A chapter's file goes with its listing.
    rearrange(desk, label, { type: "remove", place: inside(slot.place, index) }, ({ remove }) => {
      if (remove.length > 0) offerUndo(desk, `Deleted ${listed(remove)}.`);
    });
  }

  return (
    <div ref={box} class="chips input">
      {words.map((word, index) => (
        <span key={index} class={classes("chip", !isOwn && "inherited")}>
          {word}
          <IconButton small icon="close" label={`Remove ${word}`} onClick={() => drop(index)} />
        </span>
      ))}
      <Picker
        place={slot.place}
        labelling={labelling}
        text={typed}
        placeholder="Add…"
        without={control.item.type === "reference" ? [] : words}
        onType={setTyped}
        onPick={add}
        onDone={() => add(typed.trim())}
      />
    </div>
  );
}
