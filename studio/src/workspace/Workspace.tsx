import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Compiler } from "../compiler/Compiler";
import type { OpenPack } from "../pack/OpenPack";
import { Busy, Notice } from "../ui/Notice";
import { Tabs, type Tab } from "../ui/Tabs";
import { Editor } from "./Editor";
import { FaultBar } from "./faults/FaultBar";
import { Library } from "./library/Library";
import { Outline } from "./outline/Outline";
import { Preview } from "./preview/Preview";
import { followRequests } from "./showFault";
import { Desk, DeskContext, type Pane } from "./state/Desk";
import { useAnswer } from "./state/useAnswer";
import { bindUndoKeys } from "./undoKeys";
import "./workspace.css";

interface Props {
  pack: OpenPack;
  compiler: Compiler;
  /** Opens the dialog for pasted stat blocks and tables. */
  onImport?: () => void;
}

const PANES: Tab<Pane>[] = [
  { id: "outline", label: "Outline", icon: "list" },
  { id: "editor", label: "Write", icon: "pencil" },
  { id: "preview", label: "Preview", icon: "eye" },
];

/** Where a pack is written: its outline, the editor and the preview. */
export function Workspace({ pack, compiler, onImport }: Props): JSX.Element {
  const { value: desk, error } = useAnswer(() => Desk.load(pack, compiler), [pack, compiler]);

  if (desk?.pack === pack) return <Panes key={pack.id} desk={desk} onImport={onImport} />;
  return (
    <main class="workspace-waiting">
      {error ? <Notice tone="error">{error}</Notice> : <Busy>Opening the pack</Busy>}
    </main>
  );
}

function Panes({ desk, onImport }: { desk: Desk; onImport?: () => void }): JSX.Element {
  const [isBrowsing, setBrowsing] = useState(false);
  const browse = (): void => setBrowsing(true);

  useLayoutEffect(() => desk.start(), [desk]);
  useLayoutEffect(() => bindUndoKeys(desk), [desk]);
  useLayoutEffect(() => followRequests(desk), [desk]);

  return (
    <DeskContext.Provider value={desk}>
      <main class="workspace" data-pane={desk.pane.value}>
        <div class="panes">
          <Outline onBrowse={browse} onImport={onImport} />
          <Editor onBrowse={browse} />
          <Preview />
        </div>
        <FaultBar />
        <div class="pane-tabs">
          <Tabs
            label="Pane"
            tabs={PANES}
            selected={desk.pane.value}
            onSelect={(pane) => (desk.pane.value = pane)}
          />
        </div>
        {isBrowsing && <Library onClose={() => setBrowsing(false)} />}
      </main>
    </DeskContext.Provider>
  );
}
