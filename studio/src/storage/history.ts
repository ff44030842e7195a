// A history holds only what each step changed, so it grows with the work and not with the pack.
import { changesBetween, type Files } from "../pack/files";
import type { Happening } from "../pack/OpenPack";
import { spliceBetween, spliced } from "../pack/splice";
import type { Moment, Patch } from "./database";

const MOST_TYPING_MS = 60_000;
/** Taking away more than this at a stroke starts a new moment, so that it can be had back. */
const MOST_ERASED_CHARACTERS = 12;

export interface Step extends Happening {
  at: number;
}

/** The moment to store for a step. If the step only goes on with `last`, it has the same id. */
export function momentOf(pack: string, step: Step, last: Moment | undefined): Moment {
  const { label, at, mergeKey } = step;
  const back = patchesBetween(step.after, step.before);

  const goesOn = mergeKey !== undefined && mergeKey === last?.mergeKey;
  if (goesOn && at - last.began < MOST_TYPING_MS && !back.some(bringsMuchBack)) {
    return {
      ...last,
      label,
      at,
      back: patchesBetween(step.after, patched(step.before, last.back)),
    };
  }
  return { pack, label, began: at, at, mergeKey, back };
}

/** The files as they were just after `moments[index]`, where `files` follow the last moment. */
export function filesAt(index: number, moments: Moment[], files: Files): Files {
  const later = moments.slice(index + 1).reverse();
  return patched(
    files,
    later.flatMap((moment) => moment.back),
  );
}

function patchesBetween(from: Files, to: Files): Patch[] {
  return Object.entries(changesBetween(from, to)).map(([path, content]) => {
    const old = from.get(path);
    if (typeof old !== "string" || typeof content !== "string") return { path, content };
    return { path, splice: spliceBetween(old, content) };
  });
}

function patched(files: Files, patches: Patch[]): Files {
  const result = new Map(files);
  for (const patch of patches) {
    if ("splice" in patch) {
      const text = result.get(patch.path);
      if (typeof text !== "string") throw new Error(`The history of ${patch.path} is damaged.`);
      result.set(patch.path, spliced(text, patch.splice));
    } else if (patch.content === null) {
      result.delete(patch.path);
    } else {
      result.set(patch.path, patch.content);
    }
  }
  return result;
}

function bringsMuchBack(patch: Patch): boolean {
  if ("splice" in patch) return patch.splice.text.length > MOST_ERASED_CHARACTERS;
  return patch.content !== null;
}
