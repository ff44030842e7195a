// What the Studio keeps in the browser. Every later release must open it whole: add fields freely,
// but for any other change raise VERSION, migrate in `upgrade`, and store a new tests/storage-N/.
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Content } from "../pack/files";
import type { Splice } from "../pack/splice";

// Pages opened from disk may all share one storage, so the name must be the Studio's own.
export const STORAGE_NAME = "eemc-studio";
const VERSION = 1;

/** Times are in milliseconds since 1970. */
export interface StoredPack {
  id: string;
  name: string;
  created: number;
  changed: number;
  /** Goes up whenever the files change, so that a tab can tell that it is behind. */
  revision: number;
  /** The tab that made this revision. */
  writer: string;
  conflicts: Conflict[];
  entryCount?: number;
  /** When the source was last downloaded as a zip, and at which revision. */
  zipped?: { at: number; revision: number };
  folder?: { handle: FileSystemDirectoryHandle; linked: number };
}

/** The author's version of a file that gave way to another, and waits for their decision. */
export interface Conflict {
  id: string;
  path: string;
  rival: "tab" | "folder";
  mine: Content | null;
}

export interface StoredFile {
  pack: string;
  path: string;
  content: Content;
}

/** One step of a pack's history. */
export interface Moment {
  /** The database counts these upward. */
  id?: number;
  pack: string;
  label: string;
  began: number;
  at: number;
  /** Typing that goes on under the same key joins this moment. */
  mergeKey?: string;
  /** Turns the files after this moment into those before it. */
  back: Patch[];
}

export type Patch = { path: string; splice: Splice } | { path: string; content: Content | null };

export interface Schema extends DBSchema {
  packs: { key: string; value: StoredPack };
  files: { key: [string, string]; value: StoredFile };
  /** What a pack's folder held when the Studio last agreed with it. */
  folderFiles: { key: [string, string]; value: StoredFile };
  history: { key: number; value: Moment; indexes: { pack: string } };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

/** Browsers drop connections, so after any failure the next call opens a new one. */
export async function withDatabase<Result>(
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(await (connection ??= connect()));
  } catch (error) {
    disconnect();
    throw error;
  }
}

async function connect(): Promise<Database> {
  return openDB<Schema>(STORAGE_NAME, VERSION, {
    upgrade(database) {
      database.createObjectStore("packs", { keyPath: "id" });
      database.createObjectStore("files", { keyPath: ["pack", "path"] });
      database.createObjectStore("folderFiles", { keyPath: ["pack", "path"] });
      database
        .createObjectStore("history", { keyPath: "id", autoIncrement: true })
        .createIndex("pack", "pack");
    },
    blocking: disconnect,
    terminated: disconnect,
  });
}

function disconnect(): void {
  connection?.then(
    (database) => database.close(),
    () => undefined,
  );
  connection = undefined;
}

/** The keys of all of a pack's files. A list sorts after any text. */
export function filesOfPack(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

/** Why the storage failed, in a sentence for the author. */
export function explainStorage(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "This browser’s storage is full.";
  if (name === "VersionError") {
    return "This browser’s packs belong to a newer Studio. Open that one to reach them.";
  }
  return `This browser refuses to store anything for the Studio (${name || String(error)}).`;
}
