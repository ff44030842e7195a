import type { JSX } from "preact";
import type { Control, Fault, Form, Place, Step } from "../../compiler/messages";
import { Icon } from "../../ui/Icon";
import { Ticked } from "../../ui/Ticked";
import { useDesk } from "../state/Desk";

interface Props {
  place: Place;
  form: Form;
  faults: Fault[];
}

/** What a half-filled entry still needs. Each is a button that leads to its field. */
export function Needs({ place, form, faults }: Props): JSX.Element {
  const desk = useDesk();
  const needs = faults.filter((fault) => fault.isUnfinished);

  // The line is always there, so that the form does not jump as the last need is met.
  return (
    <p class="needs">
      {needs.length > 0 && (
        <>
          <Icon name="draft" />
          Still needs
        </>
      )}
      {needs.map((fault, index) => {
        const steps = fault.place.path.slice(place.path.length);
        return (
          <button
            key={index}
            type="button"
            class="link"
            onClick={() => desk.openField(fault.place)}
          >
            {labelsAlong({ type: "record", form }, steps).join(" ") || (
              <Ticked text={fault.message} />
            )}
          </button>
        );
      })}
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
