import type { JSX } from "preact";
import { fromBytes } from "../../../pack/files";
import { FileButton } from "../../../ui/FileButton";
import { toast } from "../../../ui/toast";
import { useDesk } from "../../state/Desk";
import { extensionOf } from "../../state/pictures";
import { textOf, type ControlProps } from "../base/slot";
import { typing, useValue } from "../base/useDraft";
import { PickedLine } from "./Line";

const FIRST_FOLDER = "fonts";

/** The pack's folder of fonts, and a way to put one there. */
export function Fonts(props: ControlProps<"fonts">): JSX.Element {
  const { pack } = useDesk();
  const { value, type, release } = useValue(props.slot);
  const { extensions } = props.control;
  const endings = extensions.map((extension) => `.${extension}`).join(", ");

  async function add(file: File): Promise<void> {
    const folder = textOf(value).replace(/^\.\/|\/$/g, "") || FIRST_FOLDER;
    const path = `${folder}/${file.name}`;

    if (!extensions.includes(extensionOf(path))) {
      toast(`${file.name} is not a font that a PDF can hold. Use one of: ${endings}.`, {
        error: true,
      });
    } else if (pack.files.peek().has(path)) {
      toast(`The pack already has ${path}.`, { error: true });
    } else {
      // The file and the field that names its folder are one step to undo.
      const content = fromBytes(new Uint8Array(await file.arrayBuffer()));
      pack.change({ [path]: content }, typing(props.slot));
      type(folder);
      release();
      toast(`Added ${path}.`);
    }
  }

  return (
    <div class="row">
      <div class="grow">
        <PickedLine {...props} />
      </div>
      <FileButton small accept={endings} onFile={(file) => void add(file)}>
        Add a font
      </FileButton>
    </div>
  );
}
