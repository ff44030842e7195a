import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Fault, Place } from "../../../compiler/messages";
import { FaultNote } from "../../faults/FaultNote";
import { isSame, isWithin } from "../../state/places";

/** The faults of the entry whose form is drawn. */
export const FaultsContext = createContext<Fault[]>([]);

export function useFaultsWithin(place: Place): Fault[] {
  return useContext(FaultsContext).filter((fault) => isWithin(fault.place, place));
}

interface Props {
  place: Place;
  /** Leaves out the faults of what is inside, which has fields of its own to show them. */
  isShallow?: boolean;
}

/** What is wrong at a place. What is merely unfinished is told once, at the top of the form. */
export function FieldFaults({ place, isShallow }: Props): JSX.Element {
  const faults = useFaultsWithin(place).filter(
    (fault) => !fault.isUnfinished && (!isShallow || isSame(fault.place, place)),
  );

  return (
    <>
      {faults.map((fault, index) => (
        <FaultNote key={index} fault={fault} />
      ))}
    </>
  );
}
