import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toast } from "../../ui/toast";
import { Workspace } from "../../workspace/Workspace";
import { addImport } from "../import/addImport";
import { ImportDialog } from "../import/ImportDialog";
import type { Navigation } from "../Navigation";
import type { PackSession } from "../PackSession";
import { Banners } from "./Banners";
import { ConflictDialog } from "./ConflictDialog";
import { HistoryDialog } from "./HistoryDialog";
import { KeepingDialog } from "./KeepingDialog";
import { PublishDialog } from "./PublishDialog";
import { TopBar, type DialogName } from "./TopBar";
import "./pack.css";

interface Props {
  navigation: Navigation;
  session: PackSession;
  alarms: ComponentChildren;
}

export function PackScreen({ navigation, session, alarms }: Props): JSX.Element {
  const [dialog, setDialog] = useState<DialogName>();
  const { pack, compiler } = session;
  const [waitingFile, ...laterFiles] = session.toImport.value;
  const shared = { session, onClose: () => setDialog(undefined) };

  useEffect(() => {
    // By habit authors press Ctrl+S, with which the browser would save the Studio itself.
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      void session.save().then((isSaved) => {
        if (isSaved) toast("Saved. The Studio does this by itself, as you type.");
      });
    }

    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [session]);

  return (
    <div class="pack-screen">
      <header>
        <TopBar session={session} onOpen={setDialog} />
        {alarms}
        <Banners session={session} onOpen={setDialog} />
      </header>
      <Workspace pack={pack} compiler={compiler} onImport={() => setDialog("import")} />

      {dialog === "history" && <HistoryDialog {...shared} />}
      {dialog === "keeping" && <KeepingDialog {...shared} />}
      {dialog === "conflict" && <ConflictDialog {...shared} />}
      {dialog === "publish" && <PublishDialog {...shared} />}
      {(dialog === "import" || waitingFile) && (
        <ImportDialog
          key={waitingFile?.name}
          navigation={navigation}
          file={waitingFile}
          onAdd={(addition) => addImport(session, addition)}
          onClose={() => {
            session.toImport.value = laterFiles;
            setDialog(undefined);
          }}
        />
      )}
    </div>
  );
}
