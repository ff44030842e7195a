import { Fragment, type JSX } from "preact";
import { useContext, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { isSame, isWithin, partOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { FaultsContext } from "./base/FieldFaults";
import {
  isGiven,
  slotsOf,
  textOf,
  type ControlProps,
  type RecordProps,
  type Slot,
} from "./base/slot";
import { Chips } from "./controls/Chips";
import { EntryName } from "./controls/EntryName";
import { Fonts } from "./controls/Fonts";
import { Colour, Figure, Line, PickedLine } from "./controls/Line";
import { Lines } from "./controls/Lines";
import { Pairs } from "./controls/Pairs";
import { Picture } from "./controls/Picture";
import { Prose } from "./controls/Prose";
import { Records } from "./controls/Records";
import { Flag, Toggles } from "./controls/Toggles";
import { Field, NameField, Stats } from "./Field";
import { isPicked, runsOf } from "./layout";
import { HexPainter } from "./map/HexPainter";
import { Pin } from "./map/Pin";
import { Rows } from "./rows/Rows";

/** The fields of an entry or of a record in one. Rare ones wait as buttons until they are wanted. */
export function Fields(props: RecordProps): JSX.Element {
  const desk = useDesk();
  const faults = useContext(FaultsContext);
  const wanted = desk.wantedField.value;
  const slots = slotsOf(props);
  const isEntry = props.place.path.length > 0 && isSame(props.place, partOf(props.place));

  // A field that has been shown stays, or emptying it would take it from under the caret.
  const shown = useRef(new Set<string>()).current;
  for (const { field, place, value, inherited } of slots) {
    const isNeeded =
      !field.rare ||
      isGiven(value) ||
      (isGiven(inherited) && textOf(inherited) !== field.default) ||
      faults.some((fault) => isWithin(fault.place, place)) ||
      (wanted !== undefined && isSame(wanted, place));
    if (isNeeded) shown.add(field.key);
  }
  const isShown = (slot: Slot): boolean => shown.has(slot.field.key);
  const folded = slots.filter((slot) => !isShown(slot));

  return (
    <div class="fields">
      {runsOf(slots.filter(isShown)).map((run) => (
        <Fragment
          key={
            run.type === "stats" ? `stats ${run.slots[0]?.field.section ?? ""}` : run.slot.field.key
          }
        >
          {run.heading && <p class="form-heading">{run.heading}</p>}
          {run.type === "name" && <NameField slot={run.slot} Input={isEntry ? EntryName : Line} />}
          {run.type === "field" && <Field slot={run.slot} Input={Input} />}
          {run.type === "stats" && <Stats slots={run.slots} Input={Input} />}
        </Fragment>
      ))}
      {folded.length > 0 && (
        <div class="more">
          {folded.map(({ field, place }) => (
            <Button
              key={field.key}
              small
              variant="quiet"
              icon="plus"
              title={field.help.replaceAll("`", "")}
              onClick={() => desk.openField(place)}
            >
              {field.label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function Input(props: ControlProps): JSX.Element {
  const { slot, control } = props;
  const nesting = { Fields, Input };

  switch (control.type) {
    case "text":
    case "reference":
      return isPicked(control) ? <PickedLine {...props} /> : <Line {...props} />;
    case "longText":
    case "prose":
      return <Prose {...props} />;
    case "number":
    case "short":
      return <Figure {...props} control={control} />;
    case "flag":
      return <Flag {...props} />;
    case "choice":
      return <Toggles {...props} control={control} />;
    case "picture":
      return <Picture {...props} />;
    case "fonts":
      return <Fonts {...props} control={control} />;
    case "hexGrid":
      return <HexPainter {...props} />;
    case "pin":
      return <Pin {...props} />;
    case "colour":
      return <Colour {...props} />;
    case "record":
      return (
        <div role="group" {...props.labelling} aria-invalid={undefined}>
          <Fields {...slot} form={control.form} />
        </div>
      );
    case "rows":
      return <Rows {...props} {...nesting} control={control} />;
    case "map":
      return <Pairs {...props} {...nesting} control={control} />;
    case "list":
      if (control.item.type === "record")
        return <Records slot={slot} form={control.item.form} {...nesting} />;
      if (isPicked(control.item)) return <Chips {...props} control={control} />;
      return <Lines {...props} {...nesting} control={control} />;
  }
}
