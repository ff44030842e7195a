// The changes that a button makes. Each is one step to undo.
import { messageOf } from "../../compiler/errors";
import type { Change, Changed, KindForm, Place } from "../../compiler/messages";
import { toast } from "../../ui/toast";
import type { Desk } from "./Desk";

/** Makes a change, or says why it cannot be made. `then` runs before the result is drawn. */
export function act(
  desk: Desk,
  label: string,
  change: Change,
  then?: (changed: Changed) => void,
): void {
  void desk.hold(async () => {
    try {
      const changed = await desk.compiler.edit(change, { label });
      then?.(changed);
    } catch (error) {
      toast(messageOf(error), { error: true });
    }
  });
}

/** As `act`, for a change that names positions: a second click must not hit the next one along. */
export function rearrange(...parameters: Parameters<typeof act>): void {
  if (!parameters[0].isShifting.peek()) act(...parameters);
}

/** Opens what a change has made, ready for typing. */
export function openResult(desk: Desk, { select }: Changed): void {
  if (!select) return;

  desk.openField(select);
  desk.trail.opened(desk.pack.files.peek(), desk.selected.peek());
}

export function addEntry(desk: Desk, kind: KindForm): void {
  const change: Change = { type: "add", kind: kind.key, name: null, extends: null };
  act(desk, `Add ${kind.form.noun}`, change, (changed) => openResult(desk, changed));
}

export function addVariant(desk: Desk, kind: string, parent: string): void {
  const change: Change = { type: "add", kind, name: null, extends: parent };
  act(desk, "Add a variant", change, (changed) => openResult(desk, changed));
}

export function remove(desk: Desk, place: Place, name: string, then?: () => void): void {
  rearrange(desk, `Delete ${name}`, { type: "remove", place }, () => {
    then?.();
    offerUndo(desk, `Deleted ${name}.`);
  });
}

/** The offer lapses with the next change, which is what Undo would then take back. */
export function offerUndo(desk: Desk, message: string): void {
  const dismiss = toast(message, { action: { label: "Undo", run: () => desk.pack.undo() } });
  const stop = desk.pack.listen(() => {
    stop();
    dismiss();
  });
}
