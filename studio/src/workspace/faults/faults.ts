import type { Fault } from "../../compiler/messages";
import { isSame, keyOf, partOf } from "../state/places";
import type { Desk } from "../state/Desk";

/** From the gravest to the mildest. */
export const TONES = ["error", "warning", "draft"] as const;
export type Tone = (typeof TONES)[number];

export const TONE_WORDS = { error: "Error", warning: "Warning", draft: "Unfinished" };

export function toneOf(fault: Fault): Tone {
  if (fault.isUnfinished) return "draft";
  return fault.isError ? "error" : "warning";
}

export function gravest(faults: Fault[]): Tone | undefined {
  return TONES.find((tone) => faults.some((fault) => toneOf(fault) === tone));
}

/** By the key of the entry or file that holds them. */
export function faultsByPart(faults: Fault[]): Map<string, Fault[]> {
  const groups = new Map<string, Fault[]>();
  for (const fault of faults) {
    const key = keyOf(partOf(fault.place));
    const group = groups.get(key) ?? [];
    group.push(fault);
    groups.set(key, group);
  }
  return groups;
}

export function openFault(desk: Desk, fault: Fault): void {
  const part = partOf(fault.place);
  const hasForm = !fault.isSyntax && (part.path.length > 0 || isSame(part, desk.manifest));

  if (hasForm && desk.view.peek() === "form") desk.openField(fault.place);
  else desk.openSpot(part, fault);
}
