import type { Place } from "../../compiler/messages";
import type { MenuItems } from "../../ui/Menu";
import { offerUndo, openResult, rearrange, remove } from "../state/actions";
import { partAt, type Part } from "../state/parts";
import { isSame } from "../state/places";
import type { Session } from "../state/Session";

/** What can be done to the entry, chapter or file at a place. */
export function actionsFor(session: Session, place: Place): MenuItems {
  if (isSame(place, session.manifest)) return [];

  const { part, previous, next } = partAt(session, place);
  if (!part && place.path.length > 0) return [];
  if (!part) {
    const onSelect = (): void => deleteFile(session, place.file);
    return [{ label: "Delete the file", icon: "trash", danger: true, onSelect }];
  }

  return [
    { label: "Duplicate", icon: "copy", onSelect: () => duplicate(session, part) },
    {
      label: "Move up",
      icon: "up",
      disabled: !previous,
      onSelect: () => move(session, part, previous),
    },
    {
      label: "Move down",
      icon: "down",
      disabled: !next,
      onSelect: () => move(session, part, next),
    },
    "separator",
    { label: "Delete", icon: "trash", danger: true, onSelect: () => deletePart(session, place) },
  ];
}

export function move(session: Session, part: Part, to: Part | undefined): void {
  if (!to) return;

  const change = { type: "move", place: part.handle, to: to.handle } as const;
  rearrange(session, `Move ${part.name}`, change, ({ select }) => {
    session.select(part.kind && select ? select : part.place);
    session.trail.opened(session.pack.files.peek(), session.selected.peek());
  });
}

export function deletePart(session: Session, place: Place): void {
  const { part, previous, next } = partAt(session, place);
  if (!part) return;

  // The next entry of the same file slides into this one's place.
  const following = next?.place.file === place.file ? { ...place } : next?.place;
  remove(session, part.handle, part.name, () => {
    session.selected.value = following ?? previous?.place ?? session.manifest;
    session.trail.opened(session.pack.files.peek(), session.selected.peek());
  });
}

function duplicate(session: Session, part: Part): void {
  const change = { type: "duplicate", place: part.handle } as const;
  rearrange(session, `Duplicate ${part.name}`, change, (changed) => openResult(session, changed));
}

function deleteFile(session: Session, file: string): void {
  session.pack.change({ [file]: null }, { label: `Delete ${file}` });
  session.select(session.manifest);
  offerUndo(session, `Deleted ${file}.`);
}
