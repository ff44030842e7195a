import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { canKeepFolders } from "../../storage/Folder";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon, type IconName } from "../../ui/Icon";
import { now } from "../clock";
import { askToPersist } from "../Navigation";
import type { PackSession } from "../PackSession";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { ago } from "../../ui/words";

export function KeepingDialog(props: { session: PackSession; onClose: () => void }): JSX.Element {
  const { session, onClose } = props;
  const [isPersistent, setPersistent] = useState(false);
  const task = useTask();
  const { zipped, revision } = session.saver.record.value;
  const link = session.folder.value;

  useEffect(() => void askToPersist().then(setPersistent), []);

  function chooseFolder(): void {
    task.run("Waiting for a folder…", async () => {
      await session.keepIn(await window.showDirectoryPicker({ mode: "readwrite" }));
    });
  }

  return (
    <Dialog title="Where this pack is kept" onClose={onClose}>
      <div class="stack">
        <Place icon="home" title="In this browser">
          <p>
            {session.saver.failure.value ??
              "Every change is saved as you make it, with its history."}
          </p>
          <p class="muted">
            {isPersistent
              ? "The browser has promised to keep it, until you clear its data yourself."
              : "The browser has not promised to keep it. It may clear it when the disk fills up, " +
                "and Safari does after a week without a visit."}
          </p>
        </Place>

        {canKeepFolders() && (
          <Place icon="folder" title={link ? `In the folder ${link.handle.name}` : "In a folder"}>
            <p class="muted">
              {link
                ? "Your changes are written there, and changes made there are taken in."
                : "The safest place. The pack becomes ordinary files on your disk, kept up to date."}
            </p>
            <div class="row">
              <Button variant={link ? "plain" : "primary"} onClick={chooseFolder}>
                {link ? "Use another folder…" : "Keep in a folder…"}
              </Button>
              {link && <Button onClick={() => session.leaveFolder()}>Stop using it</Button>}
            </div>
          </Place>
        )}

        <Place icon="box" title="As a zip">
          <p class="muted">
            {zipped
              ? `You last downloaded one ${ago(zipped.at, now.value)}. ` +
                (zipped.revision === revision
                  ? "Nothing has changed since."
                  : "There is newer work.")
              : "You have not downloaded one yet."}{" "}
            It opens again in the Studio, on any device.
          </p>
          <div class="row">
            <Button
              variant={canKeepFolders() ? "plain" : "primary"}
              icon="download"
              onClick={() => task.run("Zipping…", () => session.downloadSource())}
            >
              Download a zip
            </Button>
          </div>
        </Place>
        <TaskStatus task={task} />
      </div>
    </Dialog>
  );
}

function Place(props: { icon: IconName; title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="keeping-place">
      <Icon name={props.icon} />
      <div class="stack grow">
        <h3>{props.title}</h3>
        {props.children}
      </div>
    </section>
  );
}
