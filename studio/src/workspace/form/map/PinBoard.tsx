import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Place } from "../../../compiler/messages";
import { Button } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { Dialog } from "../../../ui/Dialog";
import { act } from "../../state/actions";
import { useDesk } from "../../state/Desk";
import { useDraft } from "../base/useDraft";
import { ARROWS, clamped } from "./arrows";

export interface Pinned {
  place: Place;
  key: string;
  name: string;
  /** Percent across and down. */
  point: [number, number] | undefined;
}

interface Props {
  url: string;
  pins: Pinned[];
  /** The position of the pin that is in hand at first. */
  first: number;
  onClose: () => void;
}

export function PinBoard({ url, pins: stored, first, onClose }: Props): JSX.Element {
  const desk = useDesk();
  const { value: pins, show } = useDraft(stored);
  const [position, setPosition] = useState(first);
  const inHand = pins[position];

  function put(across: number, down: number): void {
    if (!inHand) return;

    const point: [number, number] = [percent(across), percent(down)];
    act(desk, "Place a pin", { type: "set", place: inHand.place, value: point });
    show(pins.with(position, { ...inHand, point }));
  }

  function onClick(event: MouseEvent & { currentTarget: Element }): void {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    put((100 * (event.clientX - left)) / width, (100 * (event.clientY - top)) / height);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow) return;

    event.preventDefault();
    const [across, down] = inHand?.point ?? [50, 50];
    const step = event.shiftKey ? 10 : 1;
    put(across + arrow.across * step, down + arrow.down * step);
  }

  const actions = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );

  return (
    <Dialog title="Place the keys on the picture" wide onClose={onClose} actions={actions}>
      <div class="stack">
        <div class="toggles" role="group" aria-label="Which to place">
          {pins.map(({ key, name }, index) => (
            <button
              key={index}
              type="button"
              class="toggle"
              aria-pressed={index === position}
              onClick={() => setPosition(index)}
            >
              <b>{key}</b> {name}
            </button>
          ))}
        </div>
        <div
          class="pin-board"
          role="application"
          aria-label="The picture. Click to place the pin, or move it with the arrow keys."
          tabIndex={0}
          autofocus
          onClick={onClick}
          onKeyDown={onKeyDown}
        >
          <img src={url} alt="" draggable={false} />
          {pins.map(
            ({ key, point }, index) =>
              point && (
                <span
                  key={index}
                  class={classes("pin", index === position && "in-hand")}
                  style={{ left: `${point[0]}%`, top: `${point[1]}%` }}
                >
                  {key}
                </span>
              ),
          )}
        </div>
      </div>
    </Dialog>
  );
}

function percent(value: number): number {
  return clamped(Math.round(value), 100);
}
