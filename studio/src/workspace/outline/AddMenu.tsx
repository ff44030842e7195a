import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AskDialog } from "../../ui/AskDialog";
import { Menu, type MenuItems } from "../../ui/Menu";
import { act, addEntry, openResult } from "../state/actions";
import { useSession } from "../state/Session";
import { capitalised } from "../state/words";

export function AddMenu({ onImport }: { onImport?: () => void }): JSX.Element {
  const session = useSession();
  const [isNamingChapter, setNamingChapter] = useState(false);

  const items: MenuItems = session.description.kinds.map((kind) => ({
    label: capitalised(kind.form.noun),
    detail: kind.form.help.replaceAll("`", ""),
    onSelect: () => addEntry(session, kind),
  }));
  items.unshift({
    label: "Chapter",
    detail: "Pages of your own words and pictures.",
    onSelect: () => setNamingChapter(true),
  });
  if (onImport) {
    const label = "Paste stat blocks or tables…";
    items.push("separator", { label, icon: "paste", onSelect: onImport });
  }

  return (
    <>
      <Menu label="Add" variant="primary" icon="plus" items={items}>
        Add
      </Menu>
      {isNamingChapter && <NewChapter onClose={() => setNamingChapter(false)} />}
    </>
  );
}

export function NewChapter({ onClose }: { onClose: () => void }): JSX.Element {
  const session = useSession();

  function add(title: string): void {
    act(session, "Add chapter", { type: "addChapter", title }, (changed) => {
      openResult(session, changed);
      session.wantedSpot.value = { line: Infinity, column: 0 };
    });
  }

  return (
    <AskDialog
      title="New chapter"
      label="Title"
      action="Add the chapter"
      onAnswer={add}
      onClose={onClose}
    />
  );
}
