import type { KindForm, Place } from "../../compiler/messages";
import type { IconName } from "../../ui/Icon";
import { chaptersOf, entriesOf, titleOf } from "../state/parts";
import { wholeFile } from "../state/places";
import type { Desk } from "../state/Desk";
import { matching } from "../state/matching";

export interface OutlineGroup {
  /** Empty for rows that stand alone. */
  title: string;
  rows: { place: Place; name: string; gmOnly?: boolean }[];
  kind?: KindForm;
  icon?: IconName;
  startsFolded?: boolean;
}

/** The outline's headings, each with the rows that match a search. */
export function groupsOf(desk: Desk, search: string): OutlineGroup[] {
  const { manifest, description } = desk;
  const report = desk.report.value;

  // A file that cannot be read has no entries, so it must not hide among the others.
  const broken = new Set(report.faults.filter((it) => it.isSyntax).map((it) => it.place.file));
  const listed = new Set([manifest.file, ...report.chapters.map((chapter) => chapter.file)]);
  const files = [...desk.pack.files.peek().keys()]
    .filter((file) => !listed.has(file))
    .sort()
    .map((file) => ({ place: wholeFile(file), name: file }));

  const groups: OutlineGroup[] = [
    { title: "", icon: "book", rows: [{ place: manifest, name: titleOf(desk, manifest) }] },
    { title: "Files to mend", rows: files.filter((file) => broken.has(file.name)) },
    { title: "Chapters", rows: chaptersOf(report) },
    ...description.kinds.map((kind) => ({
      title: kind.plural,
      kind,
      rows: entriesOf(report, kind),
    })),
    { title: "Files", startsFolded: true, rows: files.filter((file) => !broken.has(file.name)) },
  ];

  if (search) {
    for (const group of groups) group.rows = matching(group.rows, search, (row) => row.name);
  }
  return groups.filter((group) => group.rows.length > 0);
}
