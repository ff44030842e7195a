import { toBytes, type Files } from "../pack/files";
import { zipOf } from "./zip";

/** Hands the browser one file as it is, or several as a zip. Answers with the name that it gave. */
export async function downloadFiles(files: Files, zipName: string): Promise<string> {
  const [first] = files;
  if (files.size !== 1 || !first || first[0].includes("/")) return downloadZip(files, zipName);

  const [name, content] = first;
  download(new Blob([toBytes(content)], { type: "application/octet-stream" }), name);
  return name;
}

export async function downloadZip(files: Files, stem: string): Promise<string> {
  download(await zipOf(files), `${stem}.zip`);
  return `${stem}.zip`;
}

function download(blob: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();

  // Some browsers read it only after asking where to save it.
  setTimeout(() => URL.revokeObjectURL(link.href), 10 * 60_000);
}
