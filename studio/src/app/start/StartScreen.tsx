import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Form, FormField } from "../../compiler/messages";
import { canKeepFolders } from "../../storage/Folder";
import { chooseFiles } from "../../transfer/offers";
import { IconButton } from "../../ui/Button";
import { classes } from "../../ui/classes";
import { Icon, type IconName } from "../../ui/Icon";
import { Brand } from "../Brand";
import { ImportDialog } from "../import/ImportDialog";
import { addImport } from "../import/addImport";
import type { Navigation } from "../Navigation";
import { TaskStatus } from "../TaskStatus";
import { themeSwitch } from "../theme";
import { useTask } from "../useTask";
import { EXAMPLE_COVER } from "./example";
import { NewPackDialog } from "./NewPackDialog";
import { PackList } from "./PackList";
import {
  startEmpty,
  startExample,
  startFromDrop,
  startFromFiles,
  startFromFolder,
  UNNAMED,
} from "./starting";
import "./start.css";

interface Props {
  navigation: Navigation;
  alarms: ComponentChildren;
}

export function StartScreen({ navigation, alarms }: Props): JSX.Element {
  const [dialog, setDialog] = useState<"new" | "import">();
  const [isDragging, setDragging] = useState(false);
  const opening = useTask();
  const theme = themeSwitch();
  const waitingFile = navigation.toImport.value;
  const close = (): void => {
    setDialog(undefined);
    navigation.toImport.value = undefined;
  };
  const open = (work: () => Promise<void>): void => opening.run("Opening…", work);

  function onDrop({ dataTransfer }: DragEvent): void {
    setDragging(false);
    if (dataTransfer?.types.includes("Files")) open(() => startFromDrop(navigation, dataTransfer));
  }

  return (
    <>
      <div
        class={classes("start", isDragging && "dragging")}
        onDragOver={(event) => setDragging(event.dataTransfer?.types.includes("Files") ?? false)}
        onDragLeave={() => setDragging(false)}
        onDrop={onDrop}
      >
        <header>
          {alarms}
          <div class="start-hero cloth">
            <div class="start-column">
              <div class="row">
                <h1 class="grow">
                  <Brand />
                </h1>
                <IconButton icon={theme.icon} label={theme.label} onClick={theme.onSelect} />
              </div>
              <img class="start-cover" src={EXAMPLE_COVER} alt="" />
              <p class="start-promise">
                Your own book for Land&nbsp;of&nbsp;Eem, from first idea to print.
              </p>
              <p class="start-lead">
                Fill in adversaries, tables and chapters. The Studio checks them against the rules
                as you type, and makes the PDF, the cards and the files for your virtual table.
              </p>
            </div>
          </div>
        </header>

        <main class="start-column">
          <section class="start-ways" aria-label="Start">
            <Way icon="plus" title="New pack" isMain onClick={() => setDialog("new")}>
              Begin with an empty book.
            </Way>
            <Way icon="book" title="Try the example" onClick={() => startExample(navigation)}>
              A finished book to explore and change.
            </Way>
            <Way icon="paste" title="Paste stat blocks" onClick={() => setDialog("import")}>
              Or bring tables, or a whole draft from Word.
            </Way>
            <Way
              icon="folder"
              title="Open a folder"
              onClick={() => open(() => startFromFolder(navigation))}
            >
              {canKeepFolders() ? "Work on a pack where it lies." : "Copy a pack from your disk."}
            </Way>
            <Way
              icon="upload"
              title="Open a zip or files"
              onClick={() =>
                open(async () => startFromFiles(navigation, await chooseFiles({ multiple: true })))
              }
            >
              Or drop them anywhere on this page.
            </Way>
          </section>
          <TaskStatus task={opening} />
          <PackList navigation={navigation} />
        </main>

        <footer class="start-column muted">
          <p class="row">
            <Icon name="lock" />
            Your work stays on this device. The Studio needs no account and no connection.
          </p>
          <p>eemc {navigation.description.version}</p>
        </footer>
      </div>

      {dialog === "new" && (
        <NewPackDialog
          srdText={fieldAt(navigation.description.manifest, "pack", "srd_text")}
          onCreate={(name, srdText) => startEmpty(navigation, name, srdText)}
          onClose={close}
        />
      )}
      {(dialog === "import" || waitingFile) && (
        <ImportDialog
          navigation={navigation}
          file={waitingFile}
          onAdd={async (addition) => addImport(await startEmpty(navigation, UNNAMED), addition)}
          onClose={close}
        />
      )}
    </>
  );
}

function fieldAt(form: Form, section: string, key: string): FormField | undefined {
  const control = form.fields.find((field) => field.key === section)?.control;
  if (control?.type !== "record") return undefined;
  return control.form.fields.find((field) => field.key === key);
}

interface WayProps {
  icon: IconName;
  title: string;
  isMain?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

function Way({ icon, title, isMain, onClick, children }: WayProps): JSX.Element {
  return (
    <button type="button" class={classes("start-way card", isMain && "main")} onClick={onClick}>
      <Icon name={icon} />
      <strong>{title}</strong>
      <span>{children}</span>
    </button>
  );
}
