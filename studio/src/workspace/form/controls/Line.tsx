import type { JSX } from "preact";
import { Picker } from "../base/Picker";
import { fallbackOf, textOf, type ControlProps, type Value } from "../base/slot";
import { useValue } from "../base/useDraft";

export function Line({ slot, labelling }: ControlProps): JSX.Element {
  const { value, type, release } = useValue(slot);

  return (
    <input
      class="input"
      autocomplete="off"
      {...labelling}
      value={textOf(value)}
      placeholder={textOf(fallbackOf(slot))}
      onInput={(event) => type(event.currentTarget.value)}
      onBlur={release}
    />
  );
}

export function PickedLine({ slot, labelling }: ControlProps): JSX.Element {
  const { value, type, choose, release } = useValue(slot);

  return (
    <Picker
      place={slot.place}
      labelling={labelling}
      text={textOf(value)}
      placeholder={textOf(fallbackOf(slot)) || "Choose…"}
      onType={type}
      onPick={choose}
      onDone={release}
    />
  );
}

/** A number, dice or a range. The up and down keys count. */
export function Figure({
  slot,
  control,
  labelling,
}: ControlProps<"number" | "short">): JSX.Element {
  const { value, type, release } = useValue(slot);
  const isSigned = control.type === "number" && control.signed;
  const spelt = (value: Value): string =>
    isSigned && typeof value === "number" && value >= 0 ? `+${value}` : textOf(value);

  const example = control.type === "short" ? control.examples[0] : undefined;
  const fallback = spelt(fallbackOf(slot));
  const hint = example && slot.field.required ? `e.g. ${example}` : "–";

  function count(event: KeyboardEvent): void {
    if (control.type !== "number" || !["ArrowUp", "ArrowDown"].includes(event.key)) return;

    event.preventDefault();
    const next = Number(textOf(value) || fallback) + (event.key === "ArrowUp" ? 1 : -1);
    if (next >= (control.min ?? -Infinity) && next <= (control.max ?? Infinity)) type(spelt(next));
  }

  return (
    <input
      class={fallback ? "input figure" : "input figure blank"}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      {...labelling}
      value={spelt(value)}
      placeholder={fallback || hint}
      // A fault's help puts its examples in quotes, which are no part of a figure.
      onInput={(event) => type(event.currentTarget.value.replace(/["“”]/g, ""))}
      onKeyDown={count}
      onBlur={release}
    />
  );
}

export function Colour({ slot, labelling }: ControlProps): JSX.Element {
  const { value, type, release } = useValue(slot);
  const fallback = textOf(fallbackOf(slot));
  const shown = textOf(value) || fallback;
  const onInput = (event: { currentTarget: HTMLInputElement }): void =>
    type(event.currentTarget.value);

  return (
    <div class="row colour">
      <input
        type="color"
        aria-label={`Pick: ${slot.field.label}`}
        value={/^#[\da-f]{6}$/i.test(shown) ? shown : "#000000"}
        onInput={onInput}
        onBlur={release}
      />
      <input
        class="input"
        spellcheck={false}
        {...labelling}
        value={textOf(value)}
        placeholder={fallback}
        onInput={onInput}
        onBlur={release}
      />
    </div>
  );
}
