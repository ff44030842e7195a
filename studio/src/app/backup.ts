import type { StoredPack } from "../storage/database";
import { ago } from "../ui/words";

/** Well within the week after which Safari clears the storage of a site that is not visited. */
const OVERDUE_AFTER_MS = 2 * 86_400_000;

export interface Backup {
  summary: string;
  /** There is work that only this browser holds, and it has been long since the last zip. */
  isOverdue: boolean;
}

/** What exists of a pack outside the browser. */
export function backupOf(pack: StoredPack, now: number): Backup {
  if (pack.folder) return { summary: `In the folder ${pack.folder.handle.name}`, isOverdue: false };

  const { zipped } = pack;
  const isOld = now - (zipped?.at ?? pack.created) > OVERDUE_AFTER_MS;
  return {
    summary: zipped ? `Last zip ${ago(zipped.at, now)}` : "No zip yet",
    isOverdue: isOld && zipped?.revision !== pack.revision,
  };
}
