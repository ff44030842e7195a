import { messageOf } from "../../compiler/errors";
import { filesOf } from "../../compiler/packFiles";
import { toBytes, type Files } from "../../pack/files";
import { downloadFiles } from "../../transfer/download";
import { toast } from "../../ui/toast";
import type { Desk } from "../state/Desk";
import type { Part } from "../state/parts";

const PNG = "image/png";

export function copyAsPicture(desk: Desk, part: Part): void {
  toast(`Drawing ${part.name}…`);
  copy(draw(desk, part), part.name).catch((error: unknown) =>
    toast(`${part.name} cannot be drawn. ${messageOf(error)}`, { error: true }),
  );
}

async function copy(drawing: Promise<Files>, name: string): Promise<void> {
  const picture = drawing.then(
    (files) => new Blob([...files.values()].map(toBytes), { type: PNG }),
  );

  let message = `Copied ${name} as a picture.`;
  try {
    // A browser lets a page write to the clipboard only during a click, so it is given a promise.
    await navigator.clipboard.write([new ClipboardItem({ [PNG]: picture })]);
  } catch {
    await picture;
    message = "The browser did not let the Studio copy the picture.";
  }

  const files = await drawing;
  toast(message, { action: { label: "Download", run: () => void downloadFiles(files, name) } });
}

async function draw({ compiler }: Desk, { place }: Part): Promise<Files> {
  await compiler.settled();
  const { files, faults } = await compiler.ask({ type: "picture", place });
  const error = faults.find((fault) => fault.isError);
  if (error) throw new Error(`Mend this first: ${error.message}.`);
  return filesOf(files);
}
