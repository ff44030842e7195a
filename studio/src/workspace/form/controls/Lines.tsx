import type { JSX } from "preact";
import { rearrange } from "../../state/actions";
import { inside, keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { FieldFaults } from "../base/FieldFaults";
import { ItemMenu } from "../base/ItemMenu";
import { listOf, type ControlProps, type Nesting, type Slot } from "../base/slot";

import { focusNextLine, useGrowingList } from "../base/useGrowingList";

/** A list of texts, one to a line. A line that is left empty goes. */
export function Lines({
  slot,
  control,
  labelling,
  Input,
}: ControlProps<"list"> & Nesting): JSX.Element {
  const desk = useDesk();
  const items = listOf(slot.value);
  const { count, blank } = useGrowingList(slot.place, items.length);

  function slotAt(index: number): Slot {
    const place = inside(slot.place, index);
    const line = { place, field: slot.field, value: items[index] };
    return index === count ? blank({ ...line, inherited: "Add…" }, (value) => value) : line;
  }

  function dropIfEmpty({ target }: FocusEvent, index: number): void {
    const isLine = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!isLine || target.value !== "" || index === count) return;
    rearrange(desk, `Change ${slot.field.label}`, {
      type: "remove",
      place: inside(slot.place, index),
    });
  }

  return (
    <div
      class="lines"
      role="group"
      {...labelling}
      aria-invalid={undefined}
      onKeyDown={(event) => focusNextLine(event, "input, textarea")}
    >
      {Array.from({ length: count + 1 }, (_, index) => {
        const line = slotAt(index);
        const name = `${slot.field.label} ${index + 1}`;
        return (
          <div
            key={index}
            class="line"
            data-place={keyOf(line.place)}
            onFocusOut={(event) => dropIfEmpty(event, index)}
          >
            <Input slot={line} control={control.item} labelling={{ "aria-label": name }} />
            {index < count && (
              <ItemMenu list={slot.place} index={index} count={count} name={name} />
            )}
            <FieldFaults place={line.place} />
          </div>
        );
      })}
    </div>
  );
}
