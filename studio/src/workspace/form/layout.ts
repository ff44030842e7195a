// How a record's fields are arranged. It goes by their controls, so a new key finds its own place.
import type { Control } from "../../compiler/messages";
import type { Slot } from "./base/slot";

/** Fields that are drawn together. */
export type Run =
  | { type: "name" | "field"; slot: Slot; heading?: string }
  | { type: "stats"; slots: Slot[]; heading?: string };

/** The name comes first, and the figures of a section stand side by side, as in a stat block. */
export function runsOf(slots: Slot[]): Run[] {
  const runs: Run[] = slots
    .filter((slot) => slot.field.isName)
    .map((slot) => ({ type: "name", slot }));
  const stats = new Map<string | null, Slot[]>();
  let section: string | null = null;

  for (const slot of slots.filter((slot) => !slot.field.isName)) {
    const { field } = slot;
    const isFigure = field.control.type === "number" || field.control.type === "short";
    const strip = isFigure && stats.get(field.section);
    if (strip) {
      strip.push(slot);
      continue;
    }

    const heading = field.section === section ? undefined : (field.section ?? undefined);
    section = field.section;
    if (isFigure) {
      const strip = [slot];
      stats.set(section, strip);
      runs.push({ type: "stats", slots: strip, heading });
    } else {
      runs.push({ type: "field", slot, heading });
    }
  }
  return runs;
}

/** Whether a control holds fields or lines, which show their own faults. */
export function isNested(control: Control): boolean {
  if (control.type === "list") return !isPicked(control.item);
  return ["record", "rows", "map"].includes(control.type);
}

/** Whether it is big enough to stand under a heading. */
export function isSection(control: Control): boolean {
  if (control.type === "list") return control.item.type === "record";
  return isNested(control);
}

export function isPicked(control: Control): boolean {
  return control.type === "reference" || (control.type === "text" && control.suggests);
}
