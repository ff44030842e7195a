/** Puts `text` in the place of the UTF-16 units from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The smallest single splice that turns `from` into `to`. */
export function spliceBetween(from: string, to: string): Splice {
  const shorter = Math.min(from.length, to.length);

  let start = 0;
  while (start < shorter && from.charCodeAt(start) === to.charCodeAt(start)) start++;

  let end = from.length;
  let newEnd = to.length;
  while (Math.min(end, newEnd) > start && from.charCodeAt(end - 1) === to.charCodeAt(newEnd - 1)) {
    end--;
    newEnd--;
  }
  return { start, end, text: to.slice(start, newEnd) };
}

export function spliced(text: string, splice: Splice): string {
  return text.slice(0, splice.start) + splice.text + text.slice(splice.end);
}
