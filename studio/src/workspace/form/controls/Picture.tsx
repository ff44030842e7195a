import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { FileButton } from "../../../ui/FileButton";
import { Icon } from "../../../ui/Icon";
import { Menu } from "../../../ui/Menu";
import { addPicture, isPicture, pictureTypes, pictureUrl } from "../../state/pictures";
import { keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { textOf, type ControlProps } from "../base/slot";
import { useValue } from "../base/useDraft";

/** A picture that is chosen, dropped or pasted. */
export function Picture({ slot, labelling }: ControlProps): JSX.Element {
  const desk = useDesk();
  const { value, type, choose, release } = useValue(slot);
  const path = textOf(value ?? slot.inherited);
  const files = desk.pack.files.value;
  const content = files.get(path);
  const url = useMemo(() => content && pictureUrl(path, content), [path, content]);
  const others = [...files.keys()].filter(
    (file) => file !== path && isPicture(desk.description, file),
  );

  async function take(file: File): Promise<void> {
    // The file and the field that names it are one step to undo.
    const added = await addPicture(desk, file, keyOf(slot.place));
    if (added) type(added);
    release();
  }

  function takeFrom(event: Event, transfer: DataTransfer | null): void {
    const file = transfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void take(file);
  }

  return (
    <div
      class="picture row"
      role="group"
      {...labelling}
      aria-invalid={undefined}
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => takeFrom(event, event.dataTransfer)}
      onPaste={(event) => takeFrom(event, event.clipboardData)}
    >
      {url ? <img src={url} alt="" /> : <Icon name="image" />}
      <span class="grow muted">{path || "Drop a picture here"}</span>
      <FileButton small accept={pictureTypes(desk.description)} onFile={(file) => void take(file)}>
        Choose a file
      </FileButton>
      {others.length > 0 && (
        <Menu
          small
          icon="chevron"
          label="Use one of the pack's pictures"
          items={others.map((label) => ({ label, onSelect: () => choose(label) }))}
        />
      )}
      {textOf(value) && (
        <Button small variant="quiet" onClick={() => choose(null)}>
          Remove
        </Button>
      )}
    </div>
  );
}
