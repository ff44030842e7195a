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
import { Session, SessionContext, type Pane } from "./state/Session";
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
  const { value: session, error } = useAnswer(async () => {
    const description = await compiler.ask({ type: "describe" });
    return new Session(pack, compiler, description, await compiler.ask({ type: "check" }));
  }, [pack, compiler]);

  if (session?.pack === pack) return <Panes key={pack.id} session={session} onImport={onImport} />;
  return (
    <main class="workspace-waiting">
      {error ? <Notice tone="error">{error}</Notice> : <Busy>Opening the pack</Busy>}
    </main>
  );
}

function Panes({ session, onImport }: { session: Session; onImport?: () => void }): JSX.Element {
  const [isBrowsing, setBrowsing] = useState(false);
  const browse = (): void => setBrowsing(true);

  useLayoutEffect(() => session.start(), [session]);
  useLayoutEffect(() => bindUndoKeys(session), [session]);
  useLayoutEffect(() => followRequests(session), [session]);

  return (
    <SessionContext.Provider value={session}>
      <main class="workspace" data-pane={session.pane.value}>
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
            selected={session.pane.value}
            onSelect={(pane) => (session.pane.value = pane)}
          />
        </div>
        {isBrowsing && <Library onClose={() => setBrowsing(false)} />}
      </main>
    </SessionContext.Provider>
  );
}
