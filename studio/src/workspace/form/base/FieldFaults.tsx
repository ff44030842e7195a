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
  /** A blank field that is needed says so by its outline. One that is begun says what it lacks. */
  isBegun?: boolean;
}

/** What is wrong at a place. */
export function FieldFaults({ place, isShallow, isBegun }: Props): JSX.Element {
  const faults = useFaultsWithin(place).filter((fault) => {
    const isHere = isSame(fault.place, place);
    return fault.isUnfinished ? isBegun && isHere : isHere || !isShallow;
  });

  return (
    <>
      {faults.map((fault, index) => (
        <FaultNote key={index} fault={fault} />
      ))}
    </>
  );
}
