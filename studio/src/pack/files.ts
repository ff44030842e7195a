/** A file: text if it is UTF-8, and bytes otherwise. Bytes are never changed in place. */
export type Content = string | Uint8Array;

/** A pack's files, by their paths from its folder, with `/` between the parts. */
export type Files = ReadonlyMap<string, Content>;

/** New contents by path. `null` deletes a file. */
export type Changes = Readonly<Record<string, Content | null>>;

export function withChanges(files: Files, changes: Changes): Files {
  const changed = new Map(files);
  for (const [path, content] of Object.entries(changes)) {
    if (content === null) changed.delete(path);
    else changed.set(path, content);
  }
  return changed;
}

/** The changes that turn `from` into `to`. */
export function changesBetween(from: Files, to: Files): Changes {
  const changes: [string, Content | null][] = [];
  for (const [path, content] of to) {
    if (!sameContent(from.get(path), content)) changes.push([path, content]);
  }
  for (const path of from.keys()) {
    if (!to.has(path)) changes.push([path, null]);
  }
  return Object.fromEntries(changes);
}

export function isEmpty(changes: Changes): boolean {
  return Object.keys(changes).length === 0;
}

export function sameContent(left: Content | undefined, right: Content | undefined): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object") return false;
  return left.length === right.length && left.every((byte, index) => byte === right[index]);
}

/** Text keeps its byte order mark and line ends, so `toBytes` gives back the very same bytes. */
export function fromBytes(bytes: Uint8Array): Content {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return bytes;
  }
}

export function toBytes(content: Content): Uint8Array<ArrayBuffer> {
  return typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
}
