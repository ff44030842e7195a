// How the rest of the app sends the author to something in the workspace.
import type { Fault, Place } from "../compiler/messages";
import { openFault } from "./faults/faults";
import type { Desk } from "./state/Desk";

let current: Desk | undefined;

/** Opens the field or the line that a fault is about. */
export function showFault(fault: Fault): void {
  if (current) openFault(current, fault);
}

export function showPlace(place: Place): void {
  current?.open(place);
}

/** Has `desk` answer the calls above, until the function that is returned is called. */
export function followRequests(desk: Desk): () => void {
  current = desk;
  return () => {
    if (current === desk) current = undefined;
  };
}
