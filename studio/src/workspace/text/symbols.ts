// Going to and renaming what is under the cursor. Either may reach into files that are not open.
import { LSPPlugin } from "@codemirror/lsp-client";
import type { EditorView } from "@codemirror/view";
import { toast } from "../../ui/toast";
import { wholeFile } from "../state/places";
import type { Desk } from "../state/Desk";
import { applyEdit, fileOf, offsetOf, type Range, type WorkspaceEdit } from "./protocol";

interface Location {
  uri: string;
  range: Range;
}

export async function goToDefinition(desk: Desk, view: EditorView): Promise<void> {
  const found = await askAtCursor<Location | Location[]>(view, "textDocument/definition");
  const [location] = [found ?? []].flat();
  if (!location || desk.pack.text(fileOf(location.uri)) === undefined) {
    toast("Put the cursor on the name of one of this pack's entries, traits or Conditions.");
    return;
  }

  const { line, character } = location.range.start;
  desk.view.value = "text";
  desk.openSpot(wholeFile(fileOf(location.uri)), { line: line + 1, column: character });
}

/** The name under the cursor, if it can be changed. */
export async function nameAtCursor(view: EditorView): Promise<string> {
  type Prepared = Range | { range: Range; placeholder: string };
  const found = await askAtCursor<Prepared>(view, "textDocument/prepareRename");
  if (!found) throw new Error("Put the cursor on the name of an entry, or on a link to it.");

  const { doc } = view.state;
  if ("placeholder" in found) return found.placeholder;
  return doc.sliceString(offsetOf(doc, found.start), offsetOf(doc, found.end));
}

export async function renameAtCursor(
  { pack }: Desk,
  view: EditorView,
  newName: string,
): Promise<void> {
  const files = pack.files.peek();
  const edit = await askAtCursor<WorkspaceEdit>(view, "textDocument/rename", { newName });
  if (pack.files.peek() !== files) throw new Error("The pack changed meanwhile. Rename it again.");
  if (edit) applyEdit(pack, edit, `Rename to ${newName}`);
}

async function askAtCursor<Answer>(
  view: EditorView,
  method: string,
  more = {},
): Promise<Answer | null> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return null;

  const position = plugin.toPosition(view.state.selection.main.head);
  try {
    return await plugin.client.request(method, {
      textDocument: { uri: plugin.uri },
      position,
      ...more,
    });
  } catch (failure) {
    // The protocol's failures are plain objects.
    throw new Error((failure as { message: string }).message, { cause: failure });
  }
}
