import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fault } from "../../compiler/messages";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { titleOf } from "../state/parts";
import { partOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { counted } from "../../ui/words";
import { FaultNote } from "./FaultNote";
import { openFault, toneOf, TONES, type Tone } from "./faults";
import "./faults.css";

const PAGE = 50;

const TALLIES: Record<Tone, (count: number) => string> = {
  error: (count) => counted(count, "error"),
  warning: (count) => counted(count, "warning"),
  draft: (count) => `${count} to fill in`,
};

/** The count of the pack's faults, which opens into the list of them. */
export function FaultBar(): JSX.Element {
  const desk = useDesk();
  const [isOpen, setOpen] = useState(false);
  const { faults } = desk.report.value;
  const groups = TONES.map((tone) => ({
    tone,
    faults: faults.filter((fault) => toneOf(fault) === tone),
  })).filter((group) => group.faults.length > 0);

  return (
    <section class="fault-bar" aria-label="Faults">
      <button type="button" class="row" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {groups.map(({ tone, faults }) => (
          <span key={tone} class={`tally ${tone}`}>
            <Icon name={tone} />
            {TALLIES[tone](faults.length)}
          </span>
        ))}
        {faults.length === 0 && (
          <span class="tally good">
            <Icon name="check" />
            No faults
          </span>
        )}
        <span class="grow" />
        <span class="muted">{isOpen ? "Hide the list" : "Show the list"}</span>
        <Icon name="chevron" />
      </button>
      {isOpen && <FaultList faults={groups.flatMap((group) => group.faults)} />}
    </section>
  );
}

function FaultList({ faults }: { faults: Fault[] }): JSX.Element {
  const desk = useDesk();
  const [most, setMost] = useState(PAGE);

  return (
    <ul class="fault-list">
      {faults.slice(0, most).map((fault, index) => (
        <li key={index}>
          <button type="button" class="link" onClick={() => openFault(desk, fault)}>
            {titleOf(desk, partOf(fault.place))}
          </button>
          <FaultNote fault={fault} />
        </li>
      ))}
      {faults.length > most && (
        <li>
          <Button small onClick={() => setMost(most + PAGE)}>
            Show more ({faults.length - most} left)
          </Button>
        </li>
      )}
      {faults.length === 0 && <li class="muted">Nothing needs mending.</li>}
    </ul>
  );
}
