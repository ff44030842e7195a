import { defaultKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type Extension } from "@codemirror/state";
import { dropCursor, EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import type { OutlineEntry, Place } from "../../compiler/messages";
import { isSame } from "../state/places";
import type { Session } from "../state/Session";
import { appearance } from "./appearance";
import { diagnostics, rechecked } from "./diagnostics";
import { languageClient } from "./languageClient";
import { offsetOf, uriOf } from "./protocol";
import { difference, toDocument, toFileText } from "./source";

/** Marks what the editor is told by the session, which need not be told back. */
const fromSession = Annotation.define<boolean>();

/**
 * An editor of one of the pack's files. It has no history of its own: each change goes straight to
 * the pack, and undo comes back from there. Returns it with the function that closes it.
 */
export function openEditor(
  session: Session,
  file: string,
  parent: Element,
  more: Extension,
): [EditorView, () => void] {
  const { pack } = session;
  const client = languageClient(session.compiler);
  let known = pack.text(file) ?? "";

  function onUpdate(update: ViewUpdate): void {
    if (update.transactions.some((it) => it.annotation(fromSession))) return;

    if (update.docChanged) {
      known = toFileText(update.state.doc.toString(), known);
      pack.change({ [file]: known }, { label: `Edit ${file}`, mergeKey: file });
    } else if (update.selectionSet) {
      selectEntryAtCursor(session, file, update.view);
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
  const annotations = fromSession.of(true);

  const stopFollowingFile = pack.listen(({ label }) => {
    const text = pack.text(file);
    if (text === undefined || text === known) return;

    known = text;
    const changes = difference(view.state.doc.toString(), toDocument(text));
    const isStep = /^(Undo|Redo)/.test(label);
    const selection = isStep ? { anchor: changes.from + changes.insert.length } : undefined;
    view.dispatch({ changes, selection, scrollIntoView: isStep, annotations });
  });

  // Dispatching waits for a microtask, as the editor may be in the middle of an update.
  const stopFollowingReport = session.report.subscribe(() =>
    queueMicrotask(() => {
      view.dispatch({ effects: rechecked.of(null), annotations });
      if (view.hasFocus && session.isSettled.peek()) selectEntryAtCursor(session, file, view);
    }),
  );

  const stopFollowingSelection = effect(() => {
    const place = session.selected.value;
    const spot = session.wantedSpot.value;
    if (place.file !== file) return;

    const entry = untracked(() => entryAt(session, file, place.path));
    queueMicrotask(() => {
      const isThere = entry === undefined || entry === entryAtCursor(session, file, view);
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
      session.wantedSpot.value = undefined;
      selectEntryAtCursor(session, file, view);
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

function entryAt(session: Session, file: string, path: Place["path"]): OutlineEntry | undefined {
  return session.report.peek().entries.find((entry) => isSame(entry.place, { file, path }));
}

function entryAtCursor(
  session: Session,
  file: string,
  { state }: EditorView,
): OutlineEntry | undefined {
  const line = state.doc.lineAt(state.selection.main.head).number;
  let last: OutlineEntry | undefined;
  for (const entry of session.report.peek().entries) {
    const isAbove = entry.place.file === file && entry.line <= line;
    if (isAbove && entry.line > (last?.line ?? 0)) last = entry;
  }
  return last;
}

/** The outline and the preview follow the cursor. */
function selectEntryAtCursor(session: Session, file: string, view: EditorView): void {
  const entry = entryAtCursor(session, file, view);
  if (!entry || session.selected.peek().file !== file) return;

  session.view.value = "text";
  session.select(entry.place);
}
