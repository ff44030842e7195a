import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form, JsonValue, Place, Row } from "../../../compiler/messages";
import { classes } from "../../../ui/classes";
import type { MenuItems } from "../../../ui/Menu";
import { act, rearrange } from "../../state/actions";
import { inside, keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { FieldFaults } from "../base/FieldFaults";
import { ItemMenu } from "../base/ItemMenu";
import { isGiven, listOf, slotsOf, type Nesting, type Slot } from "../base/slot";
import { useDraft } from "../base/useDraft";
import { Prose } from "../controls/Prose";

interface Props extends Pick<Nesting, "Input"> {
  list: Place;
  form: Form;
  /** The titles of the table's columns, if it has several results to a roll. */
  columns: string[];
  index: number;
  count: number;
  /** Missing for the blank row at the end. */
  row?: Row;
  /** The chance of the table's likeliest row, which gets a full bar. */
  likeliest: number;
  isRolled: boolean;
  blank: (slot: Slot, asItem: (value: JsonValue) => JsonValue) => Slot;
  onPaste: (text: string, index: number) => void;
}

const FIRST_HINT = "Type a result, or paste a list. [[ links to an entry.";

export function GridRow(props: Props): JSX.Element {
  const { list, form, columns, index, count, row, likeliest, isRolled, blank, onPaste, Input } =
    props;
  const desk = useDesk();
  const [opened, setOpened] = useState<string[]>([]);
  const place = inside(list, index);
  const name = `Row ${index + 1}`;
  const isBlank = index === count;

  const slots = slotsOf({ place, form, value: row?.values });
  const text = slots.find((slot) => slot.field.control.type === "prose");
  const cells = slots.find(
    (slot) => slot.field.control.type === "list" && slot.field.control.item.type === "prose",
  );
  const extras = slots.filter((slot) => slot !== text && slot !== cells);
  const results =
    cells && columns.length > 0 ? cellsOf(cells, columns) : text ? [wholeText(text)] : [];
  const isShown = (slot: Slot): boolean => isGiven(slot.value) || opened.includes(slot.field.key);
  const keep = (slot: Slot): void => setOpened([...new Set([...opened, slot.field.key])]);

  const actions: MenuItems = [
    ...extras
      .filter((slot) => !isShown(slot))
      .map((slot) => ({
        label: `Add “${slot.field.label}”`,
        detail: slot.field.help.replaceAll("`", ""),
        icon: "plus" as const,
        onSelect() {
          keep(slot);
          desk.openField(slot.place);
        },
      })),
    {
      label: "Insert a row above",
      icon: "table",
      onSelect: () =>
        rearrange(desk, "Add a row", { type: "insert", list, index, values: [{}] }, () =>
          desk.openField(results[0]?.slot.place ?? place),
        ),
    },
  ];

  function pasteList(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\n\t]/.test(pasted.trim())) return;

    event.preventDefault();
    onPaste(pasted, results.some(({ slot }) => slot.value) ? index + 1 : index);
  }

  function extra(slot: Slot): JSX.Element {
    const { key, label, control } = slot.field;
    const isName = isTitle(slot);
    return (
      <div
        key={key}
        class={isName ? "grid-name" : "grid-extra"}
        data-place={keyOf(slot.place)}
        onInput={() => keep(slot)}
      >
        {!isName && <span class="eyebrow">{label}</span>}
        <Input slot={slot} control={control} labelling={{ "aria-label": `${name}: ${label}` }} />
      </div>
    );
  }

  const shown = extras.filter(isShown);
  const share = `${(100 * (row?.chance ?? 0)) / (likeliest || 1)}%`;

  return (
    <div class={classes("grid-row", isRolled && "rolled")} data-place={keyOf(place)}>
      {isBlank ? (
        <span class="grid-roll muted">+</span>
      ) : (
        <RollInput place={place} name={name} roll={row?.roll ?? ""} />
      )}
      <div class="grid-result">
        {shown.filter(isTitle).map(extra)}
        <div class="grid-cells">
          {results.map(({ slot, column, asRow }, at) => (
            <div key={at} class="grid-text" data-place={keyOf(slot.place)} onPaste={pasteList}>
              <Prose
                slot={isBlank ? blank(slot, asRow) : slot}
                control={{ type: "prose" }}
                labelling={{ "aria-label": column ? `${name}: ${column}` : name }}
                placeholder={column ?? (count === 0 ? FIRST_HINT : "Another result…")}
              />
            </div>
          ))}
        </div>
        {shown.filter((slot) => !isTitle(slot)).map(extra)}
        <FieldFaults place={place} />
      </div>
      <span class="grid-odds" style={{ "--share": share }}>
        {row?.odds}
      </span>
      {!isBlank && <ItemMenu list={list} index={index} count={count} name={name} first={actions} />}
    </div>
  );
}

/** A box in which a row's result is typed. */
interface Result {
  slot: Slot;
  column?: string;
  /** The row that typing here begins. */
  asRow: (value: JsonValue) => JsonValue;
}

function wholeText(slot: Slot): Result {
  return { slot, asRow: (value) => ({ [slot.field.key]: value }) };
}

function cellsOf({ place, field, value }: Slot, columns: string[]): Result[] {
  return columns.map((column, at) => ({
    slot: { place: inside(place, at), field, value: listOf(value)[at] },
    column,
    asRow: (typed) => ({ [field.key]: columns.map((_, other) => (other === at ? typed : "")) }),
  }));
}

/** A row's plain line stands above its text, as in the book. */
function isTitle({ field: { control } }: Slot): boolean {
  return control.type === "text" && !control.suggests;
}

/** A roll counts once it is finished: on the way to 10, 1 is another row's. */
function RollInput({
  place,
  name,
  roll,
}: {
  place: Place;
  name: string;
  roll: string;
}): JSX.Element {
  const desk = useDesk();
  const { value, show, release } = useDraft(roll);

  return (
    <input
      class="input grid-roll"
      aria-label={`Roll for ${name.toLowerCase()}`}
      autocomplete="off"
      value={value}
      onInput={(event) => show(event.currentTarget.value, true)}
      onChange={({ currentTarget: { value } }) =>
        act(desk, "Change a roll", { type: "set", place: inside(place, "roll"), value })
      }
      onBlur={release}
    />
  );
}
