import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { remove } from "../../state/actions";
import { inside, keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { FieldFaults } from "../base/FieldFaults";
import { Picker } from "../base/Picker";
import { isGiven, member, membersOf, type ControlProps, type Nesting } from "../base/slot";

/** Values under names that the author picks, such as the level of each lint. */
export function Pairs({
  slot,
  control,
  labelling,
  Input,
}: ControlProps<"map"> & Nesting): JSX.Element {
  const desk = useDesk();
  const [typed, setTyped] = useState("");
  // A name reaches the file only with its value.
  const [picked, setPicked] = useState<string[]>([]);
  const names = [...new Set([...membersOf(slot.value).map(([name]) => name), ...picked])];

  function add(name: string): void {
    setTyped("");
    if (name) setPicked([...picked, name]);
  }

  function drop(name: string): void {
    setPicked(picked.filter((other) => other !== name));
    if (isGiven(member(slot.value, name))) remove(desk, inside(slot.place, name), name);
  }

  return (
    <div class="stack">
      {names.map((name) => {
        const place = inside(slot.place, name);
        const pair = {
          place,
          field: { ...slot.field, label: name },
          value: member(slot.value, name),
        };
        return (
          <div
            key={name}
            class={classes("record", control.value.type === "number" && "pair")}
            role="group"
            aria-label={name}
            data-place={keyOf(place)}
          >
            <b>{name}</b>
            <Input slot={pair} control={control.value} labelling={{ "aria-label": name }} />
            <IconButton
              small
              class="item-menu"
              icon="trash"
              label={`Remove ${name}`}
              onClick={() => drop(name)}
            />
            <FieldFaults place={place} isShallow={control.value.type === "record"} />
          </div>
        );
      })}
      <Picker
        place={slot.place}
        labelling={labelling}
        text={typed}
        placeholder="Add…"
        without={names}
        onType={setTyped}
        onPick={add}
        onDone={() => add(typed.trim())}
      />
    </div>
  );
}
