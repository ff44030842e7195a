import type { PackFile } from "../../compiler/messages";
import { toPackFile } from "../../compiler/packFiles";
import { checkLimits } from "../../transfer/limits";

/**
 * Plain text is read here, so that the author can edit it; a byte order mark overrules `encoding`.
 * Any other file goes to the compiler as it is, which reads it or says what it is.
 */
export async function readImport(file: File, encoding: string): Promise<PackFile> {
  checkLimits(file.name, [file]);

  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, encoding);
  });
  if (typeof reader.result !== "string") throw new Error(`${file.name} cannot be read.`);

  const isText = !reader.result.includes("\0");
  return toPackFile(file.name, isText ? reader.result : new Uint8Array(await file.arrayBuffer()));
}
