// The changes that a button makes. Each is one step to undo.
import { messageOf } from "../../compiler/errors";
import type { Change, Changed, KindForm, Place } from "../../compiler/messages";
import { toast } from "../../ui/toast";
import type { Session } from "./Session";

/** Makes a change, or says why it cannot be made. `then` runs before the result is drawn. */
export function act(
  session: Session,
  label: string,
  change: Change,
  then?: (changed: Changed) => void,
): void {
  void session.hold(async () => {
    try {
      const changed = await session.compiler.edit(change, { label });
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
export function openResult(session: Session, { select }: Changed): void {
  if (!select) return;

  session.openField(select);
  session.trail.opened(session.pack.files.peek(), session.selected.peek());
}

export function addEntry(session: Session, kind: KindForm): void {
  const change: Change = { type: "add", kind: kind.key, name: null, extends: null };
  act(session, `Add ${kind.form.noun}`, change, (changed) => openResult(session, changed));
}

export function addVariant(session: Session, kind: string, parent: string): void {
  const change: Change = { type: "add", kind, name: null, extends: parent };
  act(session, "Add a variant", change, (changed) => openResult(session, changed));
}

export function remove(session: Session, place: Place, name: string, then?: () => void): void {
  rearrange(session, `Delete ${name}`, { type: "remove", place }, () => {
    then?.();
    offerUndo(session, `Deleted ${name}.`);
  });
}

/** The offer lapses with the next change, which is what Undo would then take back. */
export function offerUndo(session: Session, message: string): void {
  const dismiss = toast(message, { action: { label: "Undo", run: () => session.pack.undo() } });
  const stop = session.pack.listen(() => {
    stop();
    dismiss();
  });
}
