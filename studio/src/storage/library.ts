// Reads and writes the stored packs. Each function is one transaction: it happens whole, or not.
import { changesBetween, type Changes, type Content, type Files } from "../pack/files";
import {
  filesOfPack,
  withDatabase,
  type Moment,
  type StoredFile,
  type StoredPack,
} from "./database";
import { momentOf, type Step } from "./history";
import { findRescues, forgetRescue } from "./rescue";

export interface Stored {
  record: StoredPack;
  files: Files;
}

export type Amendment = (record: StoredPack) => StoredPack;

export interface Saving {
  /** What this tab believes to be stored. The first step starts from it. */
  known: Stored;
  steps: Step[];
  amendments: Amendment[];
  writer: string;
}

/** Writes nothing if another tab has changed the files, and answers with those instead. */
export function savePack(saving: Saving): Promise<Stored & { isBehind: boolean }> {
  const { known, amendments, writer } = saving;
  const { id } = known.record;

  return withDatabase((database) => {
    const stores = ["packs", "files", "history"] as const;
    const transaction = database.transaction(stores, "readwrite", { durability: "strict" });
    const packs = transaction.objectStore("packs");
    const fileStore = transaction.objectStore("files");
    const history = transaction.objectStore("history");

    return wholly(transaction, async () => {
      const found = await packs.get(id);
      if (found && found.revision !== known.record.revision) {
        const files = toFiles(await fileStore.getAll(filesOfPack(id)));
        return { record: found, files, isBehind: true };
      }

      // A pack that is new, or was deleted while it was open here, is written in full.
      const steps = found ? saving.steps : [beginning(known.files), ...saving.steps];
      const files = steps.at(-1)?.after ?? known.files;
      await writeFiles(fileStore, id, changesBetween(steps[0]?.before ?? files, files));

      let record = found ?? known.record;
      for (const step of steps) {
        const last = await history.index("pack").openCursor(id, "prev");
        await history.put(momentOf(id, step, last?.value));
        record = { ...record, changed: step.at, revision: record.revision + 1, writer };
      }
      for (const amend of amendments) record = amend(record);
      if (record !== found) await packs.put(record);

      return { record, files, isBehind: false };
    });
  });
}

/** The most recently changed come first. */
export async function listPacks(): Promise<StoredPack[]> {
  const packs = await withDatabase((database) => database.getAll("packs"));
  return packs.sort((left, right) => right.changed - left.changed);
}

export function loadPack(id: string): Promise<Stored | undefined> {
  return withDatabase(async (database) => {
    const transaction = database.transaction(["packs", "files"]);
    const [record, files] = await Promise.all([
      transaction.objectStore("packs").get(id),
      transaction.objectStore("files").getAll(filesOfPack(id)),
    ]);
    return record && { record, files: toFiles(files) };
  });
}

/** The moments, oldest first, and the files that the last one left. */
export function loadHistory(id: string): Promise<{ moments: Moment[]; files: Files }> {
  return withDatabase(async (database) => {
    const transaction = database.transaction(["history", "files"]);
    const [moments, files] = await Promise.all([
      transaction.objectStore("history").index("pack").getAll(id),
      transaction.objectStore("files").getAll(filesOfPack(id)),
    ]);
    return { moments, files: toFiles(files) };
  });
}

export function amendPack(id: string, amend: Amendment): Promise<void> {
  return withDatabase((database) => {
    const transaction = database.transaction("packs", "readwrite");
    return wholly(transaction, async () => {
      const record = await transaction.store.get(id);
      if (record) await transaction.store.put(amend(record));
    });
  });
}

/** A pack's folder on disk is left as it is. */
export function deletePack(id: string): Promise<void> {
  for (const rescue of findRescues(id)) forgetRescue(id, rescue);

  return withDatabase((database) => {
    const stores = ["packs", "files", "folderFiles", "history"] as const;
    const transaction = database.transaction(stores, "readwrite");
    const history = transaction.objectStore("history");

    return wholly(transaction, async () => {
      const moments = await history.index("pack").getAllKeys(id);
      await Promise.all([
        ...moments.map((moment) => history.delete(moment)),
        transaction.objectStore("files").delete(filesOfPack(id)),
        transaction.objectStore("folderFiles").delete(filesOfPack(id)),
        transaction.objectStore("packs").delete(id),
      ]);
    });
  });
}

export async function loadFolderFiles(id: string): Promise<Files> {
  return toFiles(await withDatabase((database) => database.getAll("folderFiles", filesOfPack(id))));
}

export function clearFolderFiles(id: string): Promise<void> {
  return withDatabase((database) => database.delete("folderFiles", filesOfPack(id)));
}

export function changeFolderFiles(id: string, changes: Changes): Promise<void> {
  return withDatabase((database) => {
    const transaction = database.transaction("folderFiles", "readwrite");
    return wholly(transaction, () => writeFiles(transaction.store, id, changes));
  });
}

/** Left alone, IndexedDB would commit the writes that came before an exception. */
async function wholly<Result>(
  transaction: { done: Promise<void>; abort(): void },
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    const [result] = await Promise.all([work(), transaction.done]);
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has already failed by itself.
    }
    throw error;
  }
}

interface FileStore {
  put(file: StoredFile): Promise<unknown>;
  delete(key: [string, string]): Promise<void>;
}

async function writeFiles(store: FileStore, pack: string, changes: Changes): Promise<void> {
  const write = async ([path, content]: [string, Content | null]): Promise<unknown> =>
    content === null ? store.delete([pack, path]) : store.put({ pack, path, content });
  await Promise.all(Object.entries(changes).map(write));
}

function toFiles(files: StoredFile[]): Files {
  return new Map(files.map(({ path, content }) => [path, content]));
}

function beginning(files: Files): Step {
  return { label: "The beginning", at: Date.now(), before: new Map(), after: files };
}
