import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MapView, MapHex, Place } from "../../../compiler/messages";
import { Button } from "../../../ui/Button";
import { Icon } from "../../../ui/Icon";
import { Busy, Notice } from "../../../ui/Notice";
import { act, openResult } from "../../state/actions";
import { useDesk } from "../../state/Desk";
import { pictureUrl } from "../../state/pictures";
import { partOf } from "../../state/places";
import { useAnswer } from "../../state/useAnswer";
import type { ControlProps } from "../base/slot";
import { Prose } from "../controls/Prose";
import { HexBoard } from "./HexBoard";
import "./map.css";

const FIRST_COLUMNS = 8;
const FIRST_ROWS = 6;

/** A hex map's grid: its drawing, on which terrain is painted and hexes are keyed. */
export function HexPainter(props: ControlProps): JSX.Element {
  const desk = useDesk();
  const place = partOf(props.slot.place);
  const { value: map, error } = useAnswer(
    (abort) => desk.compiler.ask({ type: "map", place }, abort),
    [desk.report.value],
  );

  return (
    <div class="stack">
      {error && <Notice tone="warning">{error}</Notice>}
      {map === undefined && !error && <Busy>Drawing the map</Busy>}
      {map && <Easel place={place} map={map} />}
      <details class="map-letters" open={map === null}>
        <summary>As letters</summary>
        <Prose {...props} />
      </details>
    </div>
  );
}

function Easel({ place, map }: { place: Place; map: MapView }): JSX.Element {
  const desk = useDesk();
  // A brush goes by its label, as its letter is settled only once it is in the legend.
  const [label, setLabel] = useState<string>();
  const brush = map.brushes.find((brush) => brush.label === label);

  function paint(letter: string, hexes: MapHex[]): void {
    const ats = hexes.map((hex) => hex.at);
    act(desk, "Paint the map", { type: "paint", map: place, hexes: ats, brush: letter });
  }

  function key({ at, keyed }: MapHex): void {
    if (keyed) {
      desk.openField(keyed);
      return;
    }
    act(desk, `Key hex ${at}`, { type: "keyHex", map: place, at }, (it) => openResult(desk, it));
  }

  function resize(columns: number, rows: number): void {
    act(desk, "Resize the map", { type: "resize", map: place, columns, rows });
  }

  if (map.hexes.length === 0) {
    return (
      <Button class="add" icon="plus" onClick={() => resize(FIRST_COLUMNS, FIRST_ROWS)}>
        Start the map
      </Button>
    );
  }

  return (
    <>
      <div class="toggles brushes" role="group" aria-label="What a click does">
        <button
          type="button"
          class="toggle"
          aria-pressed={!brush}
          onClick={() => setLabel(undefined)}
        >
          <Icon name="pin" />
          Key a hex
        </button>
        {map.brushes.map((each) => (
          <button
            key={each.letter}
            type="button"
            class="toggle"
            aria-pressed={each === brush}
            onClick={() => setLabel(each.label)}
          >
            <img src={pictureUrl("swatch.svg", each.svg)} alt="" />
            {each.label}
          </button>
        ))}
      </div>
      <HexBoard
        map={map}
        isDragged={brush !== undefined}
        onStroke={(hexes) => (brush ? paint(brush.letter, hexes) : hexes.forEach(key))}
      />
      <div class="row map-size">
        <Extent label="Columns" value={map.columns} onChange={(to) => resize(to, map.rows)} />
        <Extent label="Rows" value={map.rows} onChange={(to) => resize(map.columns, to)} />
      </div>
    </>
  );
}

interface ExtentProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
}

/** A size counts once it is finished: on the way to 12, 1 would cut the map away. */
function Extent({ label, value, onChange }: ExtentProps): JSX.Element {
  return (
    <label class="row">
      {label}
      <input
        key={value}
        class="input"
        type="number"
        min={1}
        required
        defaultValue={value}
        onChange={({ currentTarget }) => {
          if (currentTarget.reportValidity()) onChange(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}
