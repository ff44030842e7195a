import type { JSX } from "preact";
import { Button, IconButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Menu, type MenuItems } from "../../ui/Menu";
import { reporting } from "../reporting";
import type { PackSession } from "../PackSession";
import { themeSwitch } from "../theme";
import { SaveStatus } from "./SaveStatus";

export type DialogName = "history" | "keeping" | "conflict" | "publish" | "import";

interface Props {
  session: PackSession;
  onOpen: (dialog: DialogName) => void;
}

export function TopBar({ session, onOpen }: Props): JSX.Element {
  const { pack, compiler } = session;
  const undoLabel = pack.undoLabel.value;
  const redoLabel = pack.redoLabel.value;
  const undo = (): void => void compiler.settled().then(() => pack.undo());
  const redo = (): void => void compiler.settled().then(() => pack.redo());

  const items: MenuItems = [
    { label: "Redo", detail: redoLabel, icon: "redo", disabled: !redoLabel, onSelect: redo },
    { label: "History", icon: "history", onSelect: () => onOpen("history") },
    "separator",
    { label: "Paste stat blocks…", icon: "paste", onSelect: () => onOpen("import") },
    {
      label: "Download a zip",
      icon: "download",
      onSelect: reporting(() => session.downloadSource()),
    },
    { label: "Where it is kept…", icon: "folder", onSelect: () => onOpen("keeping") },
    "separator",
    themeSwitch(),
  ];

  return (
    <div class="top-bar cloth row">
      <a class="button quiet top-home" href="#" aria-label="All packs" title="All packs">
        <Icon name="home" />
        <span class="roomy-only">All packs</span>
      </a>
      <h1>{session.name}</h1>
      <SaveStatus session={session} onClick={() => onOpen("keeping")} />
      <span class="top-gap" />

      <IconButton
        icon="undo"
        label={undoLabel ? `Undo: ${undoLabel}` : "Undo"}
        disabled={!undoLabel}
        onClick={undo}
      />
      <IconButton
        icon="redo"
        class="roomy-only"
        label={redoLabel ? `Redo: ${redoLabel}` : "Redo"}
        disabled={!redoLabel}
        onClick={redo}
      />
      <Button variant="quiet" icon="history" class="roomy-only" onClick={() => onOpen("history")}>
        History
      </Button>
      <Menu label="Pack menu" items={items} />
      <Button variant="primary" onClick={() => onOpen("publish")}>
        Publish
      </Button>
    </div>
  );
}
