import type { Place } from "../../compiler/messages";
import type { Files } from "../../pack/files";
import type { Happening } from "../../pack/OpenPack";

interface Visit {
  order: number;
  /** What was open when the change to this state was made. */
  from: Place;
  /** What that change opened. */
  to: Place;
}

/** Remembers where each change was made, so that undo and redo happen in plain sight. */
export class Trail {
  private readonly visits = new WeakMap<Files, Visit>();
  private count = 0;

  constructor(first: Files, open: Place) {
    this.visits.set(first, { order: 0, from: open, to: open });
  }

  /** Takes note of a change. For an undo or a redo, returns the place to show. */
  follow({ before, after }: Happening, open: Place): Place | undefined {
    const left = this.visits.get(before);
    const reached = this.visits.get(after);
    if (left && reached) return reached.order < left.order ? left.from : reached.to;

    this.count += 1;
    this.visits.set(after, { order: this.count, from: open, to: open });
    return undefined;
  }

  /** Notes that the change which gave `files` opened a place. */
  opened(files: Files, place: Place): void {
    const visit = this.visits.get(files);
    if (visit) visit.to = place;
  }
}
