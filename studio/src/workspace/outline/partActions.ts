import { messageOf } from "../../compiler/errors";
import type { Place } from "../../compiler/messages";
import type { MenuItem, MenuItems } from "../../ui/Menu";
import { toast } from "../../ui/toast";
import { act, offerUndo, openResult, rearrange, remove } from "../state/actions";
import { partAt, type Part } from "../state/parts";
import { inside, isSame, wholeFile } from "../state/places";
import type { Desk } from "../state/Desk";
import { copyAsPicture } from "./copyAsPicture";

/** What can be done to the entry, chapter or file at a place. */
export function actionsFor(desk: Desk, place: Place): MenuItems {
  if (isSame(place, desk.manifest)) {
    const label = "Change the book's own words";
    const change = { type: "addTemplate", name: "labels.toml" } as const;
    const onSelect = (): void => act(desk, label, change, (changed) => openResult(desk, changed));
    return [
      { label, detail: "Headings and game terms, in any language.", icon: "pencil", onSelect },
    ];
  }

  const { part, previous, next } = partAt(desk, place);
  if (!part && place.path.length > 0) return [];
  if (!part) {
    const onSelect = (): void => deleteFile(desk, place.file);
    return [{ label: "Delete the file", icon: "trash", danger: true, onSelect }];
  }

  return [
    {
      label: "Duplicate",
      icon: "copy",
      onSelect: () => (part.kind ? duplicate : duplicateChapter)(desk, part),
    },
    part.kind
      ? { label: "Copy as picture", icon: "image", onSelect: () => copyAsPicture(desk, part) }
      : secrecyOf(desk, part),
    {
      label: "Move up",
      icon: "up",
      disabled: !previous,
      onSelect: () => move(desk, part, previous),
    },
    {
      label: "Move down",
      icon: "down",
      disabled: !next,
      onSelect: () => move(desk, part, next),
    },
    "separator",
    { label: "Delete", icon: "trash", danger: true, onSelect: () => deletePart(desk, place) },
  ];
}

function secrecyOf(desk: Desk, { handle, gmOnly }: Part): MenuItem {
  const label = gmOnly ? "Show to players" : "Keep from players";
  const change = {
    type: "set",
    place: inside(handle, "gm_only"),
    value: gmOnly ? null : true,
  } as const;
  return { label, icon: gmOnly ? "eye" : "lock", onSelect: () => rearrange(desk, label, change) };
}

export function move(desk: Desk, part: Part, to: Part | undefined): void {
  if (!to) return;

  const change = { type: "move", place: part.handle, to: to.handle } as const;
  rearrange(desk, `Move ${part.name}`, change, ({ select }) => {
    desk.select(part.kind && select ? select : part.place);
    desk.trail.opened(desk.pack.files.peek(), desk.selected.peek());
  });
}

export function deletePart(desk: Desk, place: Place): void {
  const { part, previous, next } = partAt(desk, place);
  if (!part) return;

  // The next entry of the same file slides into this one's place.
  const following = next?.place.file === place.file ? { ...place } : next?.place;
  remove(desk, part.handle, part.name, () => {
    desk.selected.value = following ?? previous?.place ?? desk.manifest;
    desk.trail.opened(desk.pack.files.peek(), desk.selected.peek());
  });
}

function duplicate(desk: Desk, part: Part): void {
  const change = { type: "duplicate", place: part.handle } as const;
  rearrange(desk, `Duplicate ${part.name}`, change, (changed) => openResult(desk, changed));
}

/** The copy lies beside the original, so that the paths of its pictures hold. */
function duplicateChapter(desk: Desk, { place, handle, name, gmOnly }: Part): void {
  const files = desk.pack.files.peek();
  let file = place.file;
  while (files.has(file)) file = file.replace(/(\.[^./]*)?$/, "-copy$1");

  const list = { ...handle, path: handle.path.slice(0, -1) };
  const index = Number(handle.path.at(-1)) + 1;
  const listed = gmOnly ? { path: file, gm_only: true } : file;
  const options = { label: `Duplicate ${name}`, mergeKey: `copy ${file}` };
  desk.pack.change({ [file]: files.get(place.file) ?? "" }, options);
  desk.compiler.edit({ type: "insert", list, index, values: [listed] }, options).then(
    () => desk.open(wholeFile(file)),
    (error: unknown) => toast(messageOf(error), { error: true }),
  );
}

function deleteFile(desk: Desk, file: string): void {
  desk.pack.change({ [file]: null }, { label: `Delete ${file}` });
  desk.select(desk.manifest);
  offerUndo(desk, `Deleted ${file}.`);
}
