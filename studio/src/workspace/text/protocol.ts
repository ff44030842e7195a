// As much of the language server's protocol as the client library leaves to its user.
import { ChangeSet, Text } from "@codemirror/state";
import type { OpenPack } from "../../pack/OpenPack";
import { toDocument, toFileText } from "./source";

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface WorkspaceEdit {
  changes?: Record<string, { range: Range; newText: string }[]>;
}

export const ROOT = "file:///pack/";

export function uriOf(file: string): string {
  return ROOT + file.split("/").map(encodeURIComponent).join("/");
}

export function fileOf(uri: string): string {
  return decodeURIComponent(uri.slice(ROOT.length));
}

/** A position past the end of its line or text, as a late answer may have, is taken as that end. */
export function offsetOf(document: Text, { line, character }: Position): number {
  if (line >= document.lines) return document.length;
  const { from, to } = document.line(line + 1);
  return Math.min(from + character, to);
}

/** Makes an edit of any number of files, as one step to undo. */
export function applyEdit(pack: OpenPack, edit: WorkspaceEdit, label: string): void {
  const texts = Object.entries(edit.changes ?? {}).map(([uri, edits]) => {
    const file = fileOf(uri);
    const former = pack.text(file);
    if (former === undefined) throw new Error(`${file} cannot be changed as text.`);

    const document = Text.of(toDocument(former).split("\n"));
    const changes = edits.map(({ range, newText }) => ({
      from: offsetOf(document, range.start),
      to: offsetOf(document, range.end),
      insert: newText,
    }));
    const changed = ChangeSet.of(changes, document.length).apply(document);
    return [file, toFileText(changed.toString(), former)] as const;
  });

  pack.change(Object.fromEntries(texts), { label });
}
