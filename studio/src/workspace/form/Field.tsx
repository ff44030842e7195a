import type { ComponentType, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { Ticked } from "../../ui/Ticked";
import { gravest } from "../faults/faults";
import { act } from "../state/actions";
import { keyOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { FieldFaults, useFaultsWithin } from "./base/FieldFaults";
import { isGiven, type ControlProps, type Slot } from "./base/slot";
import { isNested, isSection } from "./layout";

interface Props {
  slot: Slot;
  Input: ComponentType<ControlProps>;
}

/** A control with its label, its help and its faults. */
export function Field({ slot, Input }: Props): JSX.Element {
  const desk = useDesk();
  const id = useId();
  const { field, place } = slot;
  const tone = gravest(useFaultsWithin(place));
  const nested = isNested(field.control);
  const overrides = !nested && isGiven(slot.value) && isGiven(slot.inherited);

  return (
    <div
      class={classes(
        "field",
        `field-${field.control.type}`,
        isSection(field.control) && "section",
        !nested && tone && `is-${tone}`,
      )}
      data-place={keyOf(place)}
    >
      <div class="field-head">
        <label id={`${id}-label`} for={id}>
          {field.label}
        </label>
        <span id={`${id}-help`} class="help">
          <Ticked text={field.help} />
        </span>
        {overrides && (
          <Button
            small
            variant="quiet"
            class="inherit"
            aria-label={`Inherit ${field.label}`}
            onClick={() => act(desk, `Inherit ${field.label}`, { type: "remove", place })}
          >
            Inherit
          </Button>
        )}
      </div>
      <Input
        slot={slot}
        control={field.control}
        labelling={{
          id,
          "aria-labelledby": `${id}-label`,
          "aria-describedby": `${id}-help`,
          "aria-invalid": !nested && tone === "error",
        }}
      />
      <FieldFaults place={place} isShallow={nested} isBegun={isGiven(slot.value)} />
    </div>
  );
}

/** A name, which needs no label to be understood. */
export function NameField({ slot, Input }: Props): JSX.Element {
  const { field, place } = slot;

  return (
    <div class="field field-name" data-place={keyOf(place)}>
      <Input
        slot={{ ...slot, inherited: field.label }}
        control={field.control}
        labelling={{ "aria-label": field.label }}
      />
      <FieldFaults place={place} isBegun={isGiven(slot.value)} />
    </div>
  );
}

/** Figures side by side. One line below them helps with whichever is in hand. */
export function Stats({ slots, Input }: { slots: Slot[]; Input: Props["Input"] }): JSX.Element {
  const [inHand, setInHand] = useState<string>();
  const explained = slots.find((slot) => slot.field.key === inHand) ?? slots[0];

  return (
    <div class="field">
      <div class="stats">
        {slots.map((slot) => (
          <Stat
            key={slot.field.key}
            slot={slot}
            Input={Input}
            onReach={() => setInHand(slot.field.key)}
          />
        ))}
      </div>
      <div class="stats-help help" aria-hidden="true">
        {slots.map((slot) => (
          <p key={slot.field.key} class={classes(slot === explained && "current")}>
            <b>{slot.field.label}:</b> <Ticked text={slot.field.help} />
          </p>
        ))}
      </div>
      {slots.map((slot) => (
        <FieldFaults key={slot.field.key} place={slot.place} />
      ))}
    </div>
  );
}

function Stat({ slot, Input, onReach }: Props & { onReach: () => void }): JSX.Element {
  const id = useId();
  const { field, place } = slot;
  const tone = gravest(useFaultsWithin(place));

  return (
    <div
      class={classes("stat", tone && `is-${tone}`)}
      data-place={keyOf(place)}
      onFocusIn={onReach}
      onPointerEnter={onReach}
    >
      <label class="eyebrow" for={id}>
        {field.label}
      </label>
      <Input
        slot={slot}
        control={field.control}
        labelling={{ id, "aria-describedby": `${id}-help`, "aria-invalid": tone === "error" }}
      />
      <span id={`${id}-help`} hidden>
        {field.help}
      </span>
    </div>
  );
}
