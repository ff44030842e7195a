import { defaultKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type Extension } from "@codemirror/state";
import { dropCursor, EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { OutlineEntry, Place } from "../../compiler/messages";
import { spliceBetween } from "../../pack/splice";
import { isSame } from "../state/places";
import type { Desk } from "../state/Desk";
import { appearance } from "./appearance";
import { diagnostics, rechecked } from "./diagnostics";
import { languageClient } from "./languageClient";
import { offsetOf, uriOf } from "./protocol";
import { toDocument, toFileText } from "./source";

/** Marks what the editor is told by the desk, which need not be told back. */
const fromDesk = Annotation.define<boolean>();

/**
 * An editor of one of the pack's files. It has no history of its own: each change goes straight to
 * the pack, and undo comes back from there. Returns it with the function that closes it.
 */
export function openEditor(
  desk: Desk,
  file: string,
  parent: Element,
  more: Extension,
): [EditorView, () => void] {
  const { pack } = desk;
  const client = languageClient(desk.compiler);
  let known = pack.text(file) ?? "";

  function onUpdate(update: ViewUpdate): void {
    if (update.transactions.some((it) => it.annotation(fromDesk))) return;

    if (update.docChanged) {
      known = toFileText(update.state.doc.toString(), known);
      pack.change({ [file]: known }, { label: `Edit ${file}`, mergeKey: file });
    } else if (update.selectionSet) {
      selectEntryAtCursor(desk, file, update.view);
    }
  }

  const view = new EditorView({
    parent,
    doc: toDocument(known),
    extensions: [
      more,
      appearance(file),
      dropCursor(),
      keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
      client.plugin(uriOf(file)),
      diagnostics(pack, client, file),
      EditorView.updateListener.of(onUpdate),
    ],
  });
  const annotations = fromDesk.of(true);

  const stopFollowingFile = pack.listen(({ label }) => {
    const text = pack.text(file);
    if (text === undefined || text === known) return;

    known = text;
    const splice = spliceBetween(view.state.doc.toString(), toDocument(text));
    const changes = { from: splice.start, to: splice.end, insert: splice.text };
    const isStep = /^(Undo|Redo)/.test(label);
    const selection = isStep ? { anchor: changes.from + changes.insert.length } : undefined;
    view.dispatch({ changes, selection, scrollIntoView: isStep, annotations });
  });

  // Dispatching waits for a microtask, as the editor may be in the middle of an update.
  const stopFollowingReport = desk.report.subscribe(() =>
    queueMicrotask(() => {
      view.dispatch({ effects: rechecked.of(null), annotations });
      if (view.hasFocus && desk.isSettled.peek()) selectEntryAtCursor(desk, file, view);
    }),
  );

  const stopFollowingSelection = effect(() => {
    const place = desk.selected.value;
    const spot = desk.wantedSpot.value;
    if (place.file !== file) return;

    const entry = untracked(() => entryAt(desk, file, place.path));
    queueMicrotask(() => {
      const isThere = entry === undefined || entry === entryAtCursor(desk, file, view);
      if (!spot && isThere) return;

      const line = (spot ?? entry)?.line ?? 1;
      const anchor = offsetOf(view.state.doc, { line: line - 1, character: spot?.column ?? 0 });
      const effects = EditorView.scrollIntoView(
        anchor,
        spot ? { y: "center" } : { y: "start", yMargin: 24 },
      );
      view.dispatch({ selection: { anchor }, effects, annotations });
      if (!spot) return;

      view.focus();
      desk.wantedSpot.value = undefined;
      selectEntryAtCursor(desk, file, view);
    });
  });

  function close(): void {
    stopFollowingFile();
    stopFollowingReport();
    stopFollowingSelection();
    view.destroy();
  }
  return [view, close];
}

function entryAt(desk: Desk, file: string, path: Place["path"]): OutlineEntry | undefined {
  return desk.report.peek().entries.find((entry) => isSame(entry.place, { file, path }));
}

function entryAtCursor(desk: Desk, file: string, { state }: EditorView): OutlineEntry | undefined {
  const line = state.doc.lineAt(state.selection.main.head).number;
  let last: OutlineEntry | undefined;
  for (const entry of desk.report.peek().entries) {
    const isAbove = entry.place.file === file && entry.line <= line;
    if (isAbove && entry.line > (last?.line ?? 0)) last = entry;
  }
  return last;
}

/** The outline and the preview follow the cursor. */
function selectEntryAtCursor(desk: Desk, file: string, view: EditorView): void {
  const entry = entryAtCursor(desk, file, view);
  if (!entry || desk.selected.peek().file !== file) return;

  desk.view.value = "text";
  desk.select(entry.place);
}
