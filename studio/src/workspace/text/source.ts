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

/** The one replacement, as small as can be, that turns a text into another. */
export function difference(
  old: string,
  wanted: string,
): { from: number; to: number; insert: string } {
  const shortest = Math.min(old.length, wanted.length);
  let start = 0;
  while (start < shortest && old[start] === wanted[start]) start++;

  let end = 0;
  while (end < shortest - start && old.at(-1 - end) === wanted.at(-1 - end)) end++;

  return { from: start, to: old.length - end, insert: wanted.slice(start, wanted.length - end) };
}
