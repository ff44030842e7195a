import type { JSX } from "preact";
import type { Control, Fault, Form, Place, Step } from "../../compiler/messages";
import { Icon } from "../../ui/Icon";

import { useDesk } from "../state/Desk";
import { isGiven, member, type Value } from "./base/slot";

interface Props {
  place: Place;
  form: Form;
  values: Value;
  faults: Fault[];
}

/** What a half-filled entry still needs. Each is a button that leads to its field. */
export function Needs({ place, form, values, faults }: Props): JSX.Element {
  const desk = useDesk();
  // A fault at the name that an entry has is about the whole of it, and is told there.
  const name = form.fields.find(({ key, isName }) => isName && isGiven(member(values, key)));
  const needs = new Map<string, Place>();
  for (const fault of faults) {
    const steps = fault.place.path.slice(place.path.length);
    const label = labelsAlong({ type: "record", form }, steps).join(" ");
    if (fault.isUnfinished && label && steps[0] !== name?.key) needs.set(label, fault.place);
  }

  // The line is always there, so that the form does not jump as the last need is met.
  return (
    <p class="needs">
      {needs.size > 0 && (
        <>
          <Icon name="draft" />
          Still needs
        </>
      )}
      {[...needs].map(([label, field]) => (
        <button key={label} type="button" class="link" onClick={() => desk.openField(field)}>
          {label}
        </button>
      ))}
    </p>
  );
}

/** As "Abilities", "2", "Text". */
function labelsAlong(control: Control, [step, ...rest]: Step[]): string[] {
  if (step === undefined) return [];

  if (typeof step === "number") {
    const item = control.type === "list" ? control.item : control;
    return [String(step + 1), ...labelsAlong(item, rest)];
  }
  const field = "form" in control ? control.form.fields.find((it) => it.key === step) : undefined;
  return field ? [field.label, ...labelsAlong(field.control, rest)] : [];
}
