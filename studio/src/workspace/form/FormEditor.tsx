import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Form, Place, Reading } from "../../compiler/messages";
import { listed } from "../../ui/words";
import { isSame, isWithin, keyOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { FaultsContext, FieldFaults } from "./base/FieldFaults";
import { Fields } from "./Fields";
import { Needs } from "./Needs";
import "./form.css";
import "./controls/controls.css";

interface Props {
  place: Place;
  form: Form;
  reading: Reading & { type: "record" };
}

export function FormEditor({ place, form, reading }: Props): JSX.Element {
  const desk = useDesk();
  const sheet = useRef<HTMLDivElement>(null);
  const faults = desk.report.value.faults.filter((fault) => isWithin(fault.place, place));
  const { values, inherited, users } = reading;

  const wanted = desk.wantedField.value;
  const isCurrent =
    wanted !== undefined && desk.isSettled.value && desk.shown.value?.place === desk.selected.value;
  useLayoutEffect(() => {
    if (!isCurrent || !sheet.current) return;

    if (isWithin(wanted, place)) focusField(sheet.current, wanted, isSame(wanted, place));
    desk.wantedField.value = undefined;
  });

  return (
    <div ref={sheet} class="sheet card" data-place={keyOf(place)}>
      <FaultsContext.Provider value={faults}>
        <Needs place={place} form={form} values={values} faults={faults} />
        <FieldFaults place={place} isShallow isBegun />
        <Fields place={place} form={form} value={values} inherited={inherited} />
      </FaultsContext.Provider>
      {users.length > 0 && (
        <p class="users help">Named in {listed(users)}. A new name is carried into every link.</p>
      )}
    </div>
  );
}

/** Goes to the control of a place or, if it has none of its own, to that of what holds it. */
function focusField(sheet: HTMLElement, place: Place, selectsAll: boolean): void {
  for (let length = place.path.length; length >= 0; length--) {
    const key = keyOf({ ...place, path: place.path.slice(0, length) });
    const holder = sheet.parentElement?.querySelector(`[data-place="${CSS.escape(key)}"]`);
    const control = holder?.querySelector<HTMLElement>(
      "input:not([hidden], .grid-roll), textarea, .toggle, .picture button, .add",
    );
    if (!control) continue;

    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "nearest" });
    if (selectsAll && control instanceof HTMLInputElement) control.select();
    return;
  }
}
