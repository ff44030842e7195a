// The parts of the book, as the outline lists them.
import type { KindForm, Place, Report } from "../../compiler/messages";
import { isSame, wholeFile } from "./places";
import type { Desk } from "./Desk";

export interface Part {
  /** What opens it. */
  place: Place;
  /** What moves or deletes it: for a chapter, its line in the manifest. */
  handle: Place;
  name: string;
  /** An entry's kind. A chapter has none. */
  kind?: KindForm;
  /** For a chapter that the players' edition leaves out. */
  gmOnly?: boolean;
}

export function chaptersOf(report: Report): Part[] {
  return report.chapters.map(({ file, listed, title, gmOnly }) => ({
    place: wholeFile(file),
    handle: listed,
    name: title,
    gmOnly,
  }));
}

export function entriesOf(report: Report, kind: KindForm): Part[] {
  return report.entries
    .filter((entry) => entry.kind === kind.key)
    .map(({ place, name }) => ({
      place,
      handle: place,
      name: name || `Unnamed ${kind.form.noun}`,
      kind,
    }));
}

export function kindAt(desk: Desk, place: Place): KindForm | undefined {
  return desk.description.kinds.find((kind) => kind.key === place.path[0]);
}

/** The chapter or entry at a place, with those of its kind before and after it. */
export function partAt(desk: Desk, place: Place): { part?: Part; previous?: Part; next?: Part } {
  const kind = kindAt(desk, place);
  const report = desk.report.value;
  const parts = kind ? entriesOf(report, kind) : chaptersOf(report);
  const at = parts.findIndex((part) => isSame(part.place, place));
  return at < 0 ? {} : { part: parts[at], previous: parts[at - 1], next: parts[at + 1] };
}

export function titleOf(desk: Desk, place: Place): string {
  if (isSame(place, desk.manifest)) return "Title and settings";
  return partAt(desk, place).part?.name ?? place.file;
}
