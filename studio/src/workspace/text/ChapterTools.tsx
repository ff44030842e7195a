import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { Button, IconButton } from "../../ui/Button";
import { FileButton } from "../../ui/FileButton";
import type { IconName } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { pictureTypes } from "../state/pictures";
import { useDesk } from "../state/Desk";
import {
  insertBlock,
  insertCallout,
  insertTable,
  startEmbed,
  startLink,
  toggleAround,
  toggleLines,
} from "./markup";
import { insertPictures } from "./pictures";

type Tool = [label: string, icon: IconName, run: (view: EditorView) => unknown, title?: string];

const STYLES: Tool[] = [
  ["Heading", "heading", (view) => toggleLines(view, "## ")],
  ["Bold", "bold", (view) => toggleAround(view, "**")],
  ["Italic", "italic", (view) => toggleAround(view, "*")],
  ["List", "list", (view) => toggleLines(view, "- ")],
  ["Text to read aloud", "quote", (view) => toggleLines(view, "> ")],
  ["Table", "table", insertTable],
];

const ENTRIES: Tool[] = [
  ["Link", "link", startLink, "Link to an entry"],
  ["Entry", "file", startEmbed, "Print a whole entry here"],
];

const BLOCKS: Tool[] = [
  ["Sidebar", "info", (view) => insertCallout(view, "note"), "A note set apart from the text"],
  ["Secret", "lock", (view) => insertCallout(view, "secret"), "Left out of the players' edition"],
  ["Handout", "file", (view) => insertCallout(view, "handout"), "Something to give to the players"],
  ["Page break", "down", (view) => insertBlock(view, "\\page"), "In print"],
  ["Column break", "forward", (view) => insertBlock(view, "\\column"), "In print"],
];

export function ChapterTools({ view, file }: { view: EditorView; file: string }): JSX.Element {
  const desk = useDesk();
  const using = (run: Tool[2]) => (): void => {
    view.focus();
    run(view);
  };

  return (
    <>
      {STYLES.map(([label, icon, run]) => (
        <IconButton key={label} small icon={icon} label={label} onClick={using(run)} />
      ))}
      <Menu
        small
        icon="plus"
        label="Insert a box or a break"
        items={BLOCKS.map(([label, icon, run, detail]) => {
          return { label, icon, detail, onSelect: using(run) };
        })}
      />
      <span class="divider" />
      {ENTRIES.map(([label, icon, run, title]) => (
        <Button key={label} small variant="quiet" icon={icon} title={title} onClick={using(run)}>
          {label}
        </Button>
      ))}
      <FileButton
        small
        variant="quiet"
        icon="image"
        title="You can also drop or paste a picture"
        accept={pictureTypes(desk.description)}
        onFile={(picture) => void insertPictures(desk, view, file, [picture])}
      >
        Picture
      </FileButton>
    </>
  );
}
