import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { addPicture, relativePath } from "../state/pictures";
import type { Desk } from "../state/Desk";
import { insertBlock } from "./markup";

/** Adds pictures to the pack, and shows them in the chapter `file`. */
export async function insertPictures(
  desk: Desk,
  view: EditorView,
  file: string,
  pictures: File[],
): Promise<void> {
  for (const picture of pictures) {
    // With the text's own key, the file and the line that shows it are one step to undo.
    const path = await addPicture(desk, picture, file);
    if (!path) continue;

    const words = picture.name.replace(/\.[^.]*$/, "").replace(/[^\p{L}\p{N}]+/gu, " ");
    insertBlock(view, `![${words.trim()}](${relativePath(file, path)})`);
  }
  view.focus();
}

export function droppedPictures(desk: Desk, file: string): Extension {
  function take(event: Event, transfer: DataTransfer | null, view: EditorView): boolean {
    const pictures = [...(transfer?.files ?? [])];
    if (pictures.length === 0) return false;

    event.stopPropagation();
    void insertPictures(desk, view, file, pictures);
    return true;
  }

  return EditorView.domEventHandlers({
    // A word processor copies a picture of its text along with the text.
    paste: (event, view) =>
      !event.clipboardData?.getData("text/plain") && take(event, event.clipboardData, view),
    drop(event, view) {
      const anchor = view.posAtCoords({ x: event.clientX, y: event.clientY });
      if (anchor !== null && event.dataTransfer?.files.length)
        view.dispatch({ selection: { anchor } });
      return take(event, event.dataTransfer, view);
    },
  });
}
