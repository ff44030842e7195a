import type { JSX } from "preact";
import type { Form, JsonValue } from "../../../compiler/messages";
import { Button } from "../../../ui/Button";
import { act } from "../../state/actions";
import { inside, keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { FieldFaults } from "../base/FieldFaults";
import { ItemMenu } from "../base/ItemMenu";
import { listOf, member, textOf, type Nesting, type Slot } from "../base/slot";

/** A list of things with fields of their own, such as abilities. Inherited ones come first. */
export function Records({ slot, form, Fields }: { slot: Slot; form: Form } & Nesting): JSX.Element {
  const desk = useDesk();
  const records = listOf(slot.value);

  const nameKey = form.fields.find((field) => field.isName)?.key ?? "";
  const proseKey = form.fields.find((field) => field.control.type === "prose")?.key ?? "";
  const nameOf = (record: JsonValue): string => textOf(member(record, nameKey));
  // What comes without a name is no record of its own: it fills in the one at its position.
  const implied = listOf(slot.inherited).map((record) => (nameOf(record) ? undefined : record));
  const inherited = listOf(slot.inherited).filter(
    (record) => nameOf(record) && !records.some((own) => nameOf(own) === nameOf(record)),
  );

  function add(record: JsonValue): void {
    const change = { type: "insert" as const, list: slot.place, index: null, values: [record] };
    act(desk, `Add ${form.noun}`, change, ({ select }) =>
      desk.openField(select ?? inside(slot.place, records.length)),
    );
  }

  return (
    <div class="records stack">
      {inherited.map((record) => (
        <div key={nameOf(record)} class="record inherited row">
          <p class="grow">
            <b>{nameOf(record)}.</b> {textOf(member(record, proseKey))}
          </p>
          <Button small aria-label={`Change ${nameOf(record)}`} onClick={() => add(record)}>
            Change
          </Button>
        </div>
      ))}
      {records.map((record, index) => {
        const place = inside(slot.place, index);
        const name = nameOf(record) || `${form.noun} ${index + 1}`;
        return (
          <div key={index} class="record" role="group" aria-label={name} data-place={keyOf(place)}>
            <Fields place={place} form={form} value={record} inherited={implied[index]} />
            <ItemMenu list={slot.place} index={index} count={records.length} name={name} />
            <FieldFaults place={place} isShallow />
          </div>
        );
      })}
      <Button class="add" icon="plus" onClick={() => add({})}>
        Add {form.noun}
      </Button>
    </div>
  );
}
