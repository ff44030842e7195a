import { changesBetween, sameContent, type Changes, type Content, type Files } from "./files";
import { spliceBetween, spliced } from "./splice";

export interface Merged {
  /** What to change in ours, to take theirs in. */
  changes: Changes;
  /** Our version of each file that had to give way to theirs. `null` is a file that we deleted. */
  setAside: Changes;
}

/** Brings together two sets of files that both come from `base`. Nothing of either is dropped. */
export function merge(base: Files, ours: Files, theirs: Files): Merged {
  const changes = new Map<string, Content | null>();
  const setAside = new Map<string, Content | null>();

  for (const path of Object.keys(changesBetween(base, theirs))) {
    const [old, our, their] = [base.get(path), ours.get(path), theirs.get(path)];
    if (sameContent(our, their)) continue;

    if (sameContent(our, old)) {
      changes.set(path, their ?? null);
      continue;
    }

    const both = mergeText(old, our, their);
    changes.set(path, both ?? their ?? null);
    if (both === undefined) setAside.set(path, our ?? null);
  }
  return { changes: Object.fromEntries(changes), setAside: Object.fromEntries(setAside) };
}

/** Both changes, if all the lines of one come before those of the other. */
function mergeText(base?: Content, ours?: Content, theirs?: Content): string | undefined {
  if (typeof base !== "string" || typeof ours !== "string" || typeof theirs !== "string") return;

  const our = spliceBetween(base, ours);
  const their = spliceBetween(base, theirs);
  const [first, second] = our.start < their.start ? [our, their] : [their, our];
  if (!base.slice(first.end, second.start).includes("\n")) return;

  return spliced(spliced(base, second), first);
}
