import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { MapView, MapHex } from "../../../compiler/messages";
import { classes } from "../../../ui/classes";
import { pictureUrl } from "../../state/pictures";
import { ARROWS, clamped } from "./arrows";

interface Props {
  map: MapView;
  /** Whether a drag takes every hex on its way. Otherwise it scrolls, and a click takes one. */
  isDragged: boolean;
  onStroke: (hexes: MapHex[]) => void;
}

/** On a large map a hex stays wide enough to hit, and the board scrolls. */
const LEAST_COLUMN_REM = 1.5;

/** The drawn map, whose hexes are picked with a pointer or with the arrow keys and Space. */
export function HexBoard({ map, isDragged, onStroke }: Props): JSX.Element {
  const [stroke, setStroke] = useState<MapHex[]>();
  const [cursor, setCursor] = useState(0);
  const inHand = map.hexes[cursor];

  const url = useMemo(() => pictureUrl("map.svg", map.svg), [map]);
  const targets = useMemo(
    () =>
      map.hexes.map((hex, index) => (
        <polygon key={hex.at} points={hex.outline} data-index={index} />
      )),
    [map],
  );

  /** A touch is reported to the element where it began, so the event's target will not do. */
  function hexUnder({ clientX, clientY }: MouseEvent): MapHex | undefined {
    const index = document.elementFromPoint(clientX, clientY)?.getAttribute("data-index");
    if (!index) return undefined;

    setCursor(Number(index));
    return map.hexes[Number(index)];
  }

  function begin(event: PointerEvent & { currentTarget: Element }): void {
    const hex = hexUnder(event);
    if (!hex || !isDragged || event.button !== 0) return;

    event.currentTarget.setPointerCapture(event.pointerId);
    setStroke([hex]);
  }

  function extend(event: PointerEvent): void {
    const hex = hexUnder(event);
    if (hex) setStroke((so) => (so && !so.includes(hex) ? [...so, hex] : so));
  }

  function finish(): void {
    if (stroke) onStroke(stroke);
    setStroke(undefined);
  }

  function onClick(event: MouseEvent): void {
    const hex = hexUnder(event);
    if (hex && !isDragged) onStroke([hex]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const column = clamped((cursor % map.columns) + arrow.across, map.columns - 1);
      const row = clamped(Math.floor(cursor / map.columns) + arrow.down, map.rows - 1);
      const index = row * map.columns + column;
      setCursor(index);
      const hex = (event.currentTarget as Element).querySelector(`[data-index="${index}"]`);
      hex?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (inHand && [" ", "Enter"].includes(event.key)) {
      onStroke([inHand]);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <>
      <div
        class="board"
        role="application"
        aria-label="The map. The arrow keys choose a hex, and Space uses the tool on it."
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <svg
          class={classes("hexes", isDragged && "dragged")}
          style={{ minWidth: `${map.columns * LEAST_COLUMN_REM}rem` }}
          viewBox={`0 0 ${map.width} ${map.height}`}
          aria-hidden="true"
          onPointerDown={begin}
          onPointerMove={extend}
          onPointerUp={finish}
          onPointerCancel={() => setStroke(undefined)}
          onClick={onClick}
        >
          <image href={url} width={map.width} height={map.height} />
          <g class="hex-targets">{targets}</g>
          {stroke?.map((hex) => (
            <polygon key={hex.at} class="hex-wet" points={hex.outline} />
          ))}
          {inHand && <polygon class="hex-in-hand" points={inHand.outline} />}
        </svg>
      </div>
      <p class="help" aria-live="polite">
        {inHand?.label}
      </p>
    </>
  );
}
