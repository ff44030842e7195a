import type { Place, Step } from "../../compiler/messages";

export function wholeFile(file: string): Place {
  return { file, path: [] };
}

export function inside(place: Place, ...steps: Step[]): Place {
  return { file: place.file, path: [...place.path, ...steps] };
}

/** A text that equal places share. */
export function keyOf(place: Place): string {
  return JSON.stringify([place.file, ...place.path]);
}

/** Whether `place` is `outer`, or something in it. */
export function isWithin(place: Place, outer: Place): boolean {
  return place.file === outer.file && outer.path.every((step, at) => step === place.path[at]);
}

export function isSame(left: Place, right: Place): boolean {
  return left.path.length === right.path.length && isWithin(left, right);
}

/** The entry that holds a place, or else its file. */
export function partOf(place: Place): Place {
  const isInEntry = typeof place.path[1] === "number";
  return { file: place.file, path: isInEntry ? place.path.slice(0, 2) : [] };
}

/** The place that `keyOf` gave a key for. */
export function placeOf(key: string): Place {
  const [file, ...path] = JSON.parse(key) as [string, ...Step[]];
  return { file, path };
}
