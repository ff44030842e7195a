// How the rest of the app sends the author to something in the workspace.
import { signal } from "@preact/signals";
import type { Fault, Place } from "../compiler/messages";
import { openFault } from "./faults/faults";
import type { Desk } from "./state/Desk";

const request = signal<((desk: Desk) => void) | undefined>(undefined);

/** Opens the field or the line that a fault is about. */
export function showFault(fault: Fault): void {
  request.value = (desk) => openFault(desk, fault);
}

export function showPlace(place: Place): void {
  request.value = (desk) => desk.open(place);
}

/** Has `desk` answer the calls above, even one made before it was there. Returns what stops it. */
export function followRequests(desk: Desk): () => void {
  return request.subscribe((run) => {
    request.value = undefined;
    run?.(desk);
  });
}
