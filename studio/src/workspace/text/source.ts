// A file as the editor holds it: with plain line ends, and no byte order mark.

const MARK = "\uFEFF";

export function toDocument(fileText: string): string {
  return (fileText.startsWith(MARK) ? fileText.slice(1) : fileText).replace(/\r\n?/g, "\n");
}

/** Gives the editor's text the mark and the line ends that the file had. */
export function toFileText(document: string, former: string): string {
  const text = former.includes("\r\n") ? document.replaceAll("\n", "\r\n") : document;
  return former.startsWith(MARK) ? MARK + text : text;
}
