import type { Place } from "../../compiler/messages";
import type { Desk } from "../state/Desk";
import { keyOf } from "../state/places";

/** A preview scrolls when this changes. A hidden pane cannot, so it does so on coming to the front. */
export function subjectOf(desk: Desk, place: Place): string {
  return `${keyOf(place)} ${desk.pane.value === "preview" ? "in front" : ""}`;
}
