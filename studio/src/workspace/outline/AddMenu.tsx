import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AskDialog } from "../../ui/AskDialog";
import { Menu, type MenuItems } from "../../ui/Menu";
import { act, addEntry, openResult } from "../state/actions";
import { useDesk } from "../state/Desk";
import { capitalised } from "../../ui/words";

export function AddMenu({ onImport }: { onImport?: () => void }): JSX.Element {
  const desk = useDesk();
  const [isNamingChapter, setNamingChapter] = useState(false);

  const items: MenuItems = desk.description.kinds.map((kind) => ({
    label: capitalised(kind.form.noun),
    detail: kind.form.help.replaceAll("`", ""),
    onSelect: () => addEntry(desk, kind),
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
  const desk = useDesk();

  function add(title: string): void {
    act(desk, "Add chapter", { type: "addChapter", title }, (changed) => {
      openResult(desk, changed);
      desk.wantedSpot.value = { line: Infinity, column: 0 };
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
