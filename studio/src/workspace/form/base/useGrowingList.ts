import type { JsonValue, Place } from "../../../compiler/messages";
import { useDesk } from "../../state/Desk";
import type { Slot } from "./slot";
import { typing, useDraft } from "./useDraft";

interface Growing {
  /** How many items there are, counting those still on their way to the file. */
  count: number;
  /** Makes the slot of the blank line below the last item add an item when it is typed in. */
  blank: (slot: Slot, asItem: (value: JsonValue) => JsonValue) => Slot;
}

/** A list that always ends in a blank line, so that the next item never has to be waited for. */
export function useGrowingList(list: Place, storedCount: number): Growing {
  const { compiler } = useDesk();
  const { value: count, show } = useDraft(storedCount);

  return {
    count,
    blank: (slot, asItem) => ({
      ...slot,
      save(value) {
        const change = { type: "insert" as const, list, index: null, values: [asItem(value)] };
        const saving = compiler.edit(change, typing(slot));
        show(count + 1);
        return saving;
      },
    }),
  };
}

/** Has Enter go to the next line of a list, as it would in a document. */
export function focusNextLine(event: KeyboardEvent, selector: string): void {
  const isPlainEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (!isPlainEnter || event.defaultPrevented || !(event.currentTarget instanceof Element)) return;

  const lines = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const at = lines.findIndex((line) => line === event.target);
  if (at < 0) return;

  event.preventDefault();
  lines[at + 1]?.focus();
}
