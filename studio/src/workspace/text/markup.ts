// What the chapter toolbar's buttons do to the Markdown.
import { startCompletion } from "@codemirror/autocomplete";
import { EditorSelection } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** Puts `mark` on both sides of the selection, or takes it off. */
export function toggleAround(view: EditorView, mark: string): boolean {
  const { state } = view;
  const size = mark.length;

  view.dispatch(
    state.changeByRange((range) => {
      // Markdown takes no space just inside a mark.
      const text = state.sliceDoc(range.from, range.to);
      const from = range.from + text.length - text.trimStart().length;
      const to = from + text.trim().length;

      const isMarked =
        state.sliceDoc(from - size, from) === mark && state.sliceDoc(to, to + size) === mark;
      const changes = isMarked
        ? [
            { from: from - size, to: from },
            { from: to, to: to + size },
          ]
        : [
            { from, insert: mark },
            { from: to, insert: mark },
          ];
      const shift = isMarked ? -size : size;
      return { changes, range: EditorSelection.range(from + shift, to + shift) };
    }),
  );
  return true;
}

/** Starts each selected line with `mark`, in place of any other, or takes it off. */
export function toggleLines(view: EditorView, mark: string): void {
  const { doc, selection } = view.state;
  const first = doc.lineAt(selection.main.from).number;
  const last = doc.lineAt(selection.main.to).number;
  const lines = Array.from({ length: last - first + 1 }, (_, index) => doc.line(first + index));
  const insert = lines.every((line) => line.text.startsWith(mark)) ? "" : mark;

  const changes = view.state.changes(
    lines.map(({ from, text }) => {
      const former = /^(#+|>|-) /.exec(text)?.[0] ?? "";
      return { from, to: from + former.length, insert };
    }),
  );
  view.dispatch({ changes, selection: selection.map(changes, 1) });
}

/** Puts text in a paragraph of its own, after the line at `position`. */
export function insertBlock(
  view: EditorView,
  text: string,
  position = view.state.selection.main.head,
): void {
  const { doc } = view.state;
  const line = doc.lineAt(Math.min(position, doc.length));
  const isAfterText = line.number > 1 && doc.line(line.number - 1).length > 0;
  const isBeforeText = line.number < doc.lines && doc.line(line.number + 1).length > 0;

  let before = isAfterText ? "\n" : "";
  if (line.length > 0) before = "\n\n";
  view.dispatch({
    changes: { from: line.to, insert: before + text + (isBeforeText ? "\n" : "") },
    selection: { anchor: line.to + before.length + text.length },
    scrollIntoView: true,
  });
}

export function startLink(view: EditorView): void {
  const { from, to } = view.state.selection.main;
  view.dispatch({ changes: { from, insert: "[[" }, selection: { anchor: to + "[[".length } });
  startCompletion(view);
}

export function startEmbed(view: EditorView): void {
  insertBlock(view, "![[");
  startCompletion(view);
}

export function insertTable(view: EditorView): void {
  insertBlock(view, "| Heading | Heading |\n|---|---|\n| Text | Text |");
}

/** Makes a callout of the selected lines, or starts an empty one. */
export function insertCallout(view: EditorView, sort: string): void {
  const { doc, selection } = view.state;
  if (selection.main.empty) {
    insertBlock(view, `> [!${sort}]\n> `);
    return;
  }

  const { from } = doc.lineAt(selection.main.from);
  const { to } = doc.lineAt(selection.main.to - 1);
  const insert = `> [!${sort}]\n${doc.sliceString(from, to).replace(/^/gm, "> ")}`;
  // Markdown would take a line right below into the callout.
  const gap = to < doc.length && doc.lineAt(to + 1).length > 0 ? "\n" : "";
  view.dispatch({ changes: { from, to, insert: insert + gap } });
}
