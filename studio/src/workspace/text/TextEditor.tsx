import { openSearchPanel } from "@codemirror/search";
import { keymap, type EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../compiler/errors";
import { AskDialog } from "../../ui/AskDialog";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/toast";
import { FaultNote } from "../faults/FaultNote";
import { useDesk } from "../state/Desk";
import { isMarkdown } from "./appearance";
import { ChapterTools } from "./ChapterTools";
import { toggleAround } from "./markup";
import { openEditor } from "./openEditor";
import { droppedPictures } from "./pictures";
import { goToDefinition, nameAtCursor, renameAtCursor } from "./symbols";
import "./text.css";

export function TextEditor({ file }: { file: string }): JSX.Element {
  const desk = useDesk();
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [renamed, setRenamed] = useState<string>();
  const syntaxFault = desk.report.value.faults.find(
    (fault) => fault.isSyntax && fault.place.file === file,
  );

  const define = (view: EditorView): boolean => attempt(goToDefinition(desk, view));
  const rename = (view: EditorView): boolean => attempt(nameAtCursor(view).then(setRenamed));

  useLayoutEffect(() => {
    if (!holder.current) return;

    const chapter = [
      droppedPictures(desk, file),
      keymap.of([
        { key: "Mod-b", run: (view) => toggleAround(view, "**") },
        { key: "Mod-i", run: (view) => toggleAround(view, "*") },
      ]),
    ];
    const symbols = keymap.of([
      { key: "F12", run: define },
      { key: "F2", run: rename },
    ]);
    const [view, close] = openEditor(desk, file, holder.current, [
      symbols,
      isMarkdown(file) ? chapter : [],
    ]);
    setView(view);
    return close;
  }, [file]);

  return (
    <div class="text-editor">
      <div class="text-tools row" role="group" aria-label="Text tools">
        {view && isMarkdown(file) && <ChapterTools view={view} file={file} />}
        {view && !isMarkdown(file) && (
          <>
            <Button small variant="quiet" icon="search" onClick={() => openSearchPanel(view)}>
              Find
            </Button>
            <Button small variant="quiet" icon="forward" title="F12" onClick={() => define(view)}>
              Go to definition
            </Button>
            <Button small variant="quiet" icon="pencil" title="F2" onClick={() => rename(view)}>
              Rename
            </Button>
          </>
        )}
      </div>
      <div ref={holder} class="text-holder" />
      {syntaxFault && (
        <div class="text-broken">
          <p class="muted">
            Forms come back once{" "}
            <button
              type="button"
              class="link"
              onClick={() => desk.openSpot(desk.selected.value, syntaxFault)}
            >
              line {syntaxFault.line}
            </button>{" "}
            is mended.
          </p>
          <FaultNote fault={syntaxFault} />
        </div>
      )}
      {view && renamed !== undefined && (
        <AskDialog
          title={`Rename ${renamed}`}
          label="New name"
          action="Rename"
          initial={renamed}
          onAnswer={(name) => attempt(renameAtCursor(desk, view, name))}
          onClose={() => setRenamed(undefined)}
        >
          <p class="muted">Every link to it changes too.</p>
        </AskDialog>
      )}
    </div>
  );
}

/** Tells the author if the work fails. Returns true, as a key that is dealt with must. */
function attempt(work: Promise<void>): boolean {
  work.catch((error: unknown) => toast(messageOf(error), { error: true }));
  return true;
}
