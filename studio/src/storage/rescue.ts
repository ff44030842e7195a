// A closing page cannot wait for IndexedDB. Its last keystrokes go to localStorage, which writes at
// once, and join the pack when it is next opened.
import type { Changes } from "../pack/files";
import { STORAGE_NAME } from "./database";

export interface Rescue {
  writer: string;
  /** The last that the tab knew to be stored. */
  revision: number;
  texts: Record<string, string | null>;
}

export function leaveRescue(
  pack: string,
  writer: string,
  revision: number,
  unsaved: Changes,
): void {
  const texts: Rescue["texts"] = {};
  for (const [path, content] of Object.entries(unsaved)) {
    if (!(content instanceof Uint8Array)) texts[path] = content;
  }
  const rescue: Rescue = { writer, revision, texts };
  localStorage.setItem(prefixOf(pack) + writer, JSON.stringify(rescue));
}

export function findRescues(pack: string): Rescue[] {
  try {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(prefixOf(pack)))
      .map(([, json]) => JSON.parse(json) as Rescue);
  } catch {
    // Where localStorage is refused, nothing can have been left in it.
    return [];
  }
}

export function forgetRescue(pack: string, rescue: Rescue): void {
  localStorage.removeItem(prefixOf(pack) + rescue.writer);
}

function prefixOf(pack: string): string {
  return `${STORAGE_NAME}:unsaved:${pack}:`;
}
