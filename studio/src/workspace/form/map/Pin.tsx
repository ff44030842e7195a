import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { useDesk, type Desk } from "../../state/Desk";
import { kindAt } from "../../state/parts";
import { pictureUrl } from "../../state/pictures";
import { inside, partOf } from "../../state/places";
import { listOf, member, textOf, type ControlProps, type Slot, type Value } from "../base/slot";
import { useValue } from "../base/useDraft";
import { PinBoard, type Pinned } from "./PinBoard";
import "./map.css";

/** Where an area's key stands on its location's picture. */
export function Pin({ slot, labelling }: ControlProps): JSX.Element {
  const desk = useDesk();
  const [isPlacing, setPlacing] = useState(false);
  const { value, choose } = useValue(slot);
  const point = pointOf(value);
  const { picture, pins } = surroundings(desk, slot);
  const content = desk.pack.files.value.get(picture);

  let status = point ? `${point[0]}% across, ${point[1]}% down` : "";
  if (!content) status = "Give this entry a picture first.";

  return (
    <div class="row" role="group" {...labelling} aria-invalid={undefined}>
      <Button small class="add" icon="pin" disabled={!content} onClick={() => setPlacing(true)}>
        {point ? "Move the pin" : "Place a pin"}
      </Button>
      <span class="grow muted">{status}</span>
      {value !== undefined && value !== null && (
        <Button small variant="quiet" onClick={() => choose(null)}>
          Remove
        </Button>
      )}
      {isPlacing && content && (
        <PinBoard
          url={pictureUrl(picture, content)}
          pins={pins}
          first={Number(slot.place.path.at(-2))}
          onClose={() => setPlacing(false)}
        />
      )}
    </div>
  );
}

/** The picture of the entry that holds a pin, and the pins of all the records in its list. */
function surroundings(desk: Desk, slot: Slot): { picture: string; pins: Pinned[] } {
  const reading = desk.shown.value?.reading;
  const { values, inherited } =
    reading?.type === "record" ? reading : { values: null, inherited: null };
  const fields = kindAt(desk, slot.place)?.form.fields ?? [];
  const pictureKey = fields.find((field) => field.control.type === "picture")?.key ?? "";
  const listKey = String(slot.place.path.at(-3));

  const pins = listOf(member(values, listKey)).map((record, index) => ({
    place: inside(partOf(slot.place), listKey, index, slot.field.key),
    key: textOf(member(record, "key") ?? member(listOf(member(inherited, listKey))[index], "key")),
    name: textOf(member(record, "name")),
    point: pointOf(member(record, slot.field.key)),
  }));
  return { picture: textOf(member(values, pictureKey)), pins };
}

function pointOf(value: Value): [number, number] | undefined {
  const [across, down] = listOf(value);
  return typeof across === "number" && typeof down === "number" ? [across, down] : undefined;
}
