import { batch, computed, effect, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Compiler } from "../../compiler/Compiler";
import { messageOf } from "../../compiler/errors";
import type { Description, Place, Reading, Report } from "../../compiler/messages";
import type { Files } from "../../pack/files";
import type { Happening, OpenPack } from "../../pack/OpenPack";
import { isSame, partOf, wholeFile } from "./places";
import { Trail } from "./Trail";

export type Pane = "outline" | "editor" | "preview";

/** Where the text editor is to put its cursor: a line from 1, and a column from 0. */
export interface Spot {
  line: number;
  column: number;
}

/** What the author has open in a pack, and what the compiler last said of it. */
export class Desk {
  /** An entry, or a whole file. */
  readonly selected;
  readonly view = signal<"form" | "text">("form");
  /** The pane in front, on a screen too narrow for all. */
  readonly pane = signal<Pane>("editor");
  /** The field that is to take the focus once its form is drawn. */
  readonly wantedField = signal<Place | undefined>(undefined);
  readonly wantedSpot = signal<Spot | undefined>(undefined);

  readonly report;
  /** The values for the form, which arrive a moment after the selection changes. */
  readonly shown = signal<{ place: Place; reading: Reading } | undefined>(undefined);
  /** Why the compiler could not check the pack, if it could not. */
  readonly failure = signal<string | undefined>(undefined);

  /** Goes up with each change to the files. */
  readonly revision = signal(0);
  /** Goes up with each change that is not typing, and so may have moved or replaced values. */
  readonly upheavals = signal(0);
  private readonly checked = signal({ revision: 0, upheavals: 0 });
  private readonly holds = signal(0);

  /** Whether the report and the form show every edit made so far. */
  readonly isSettled = computed(
    () =>
      this.holds.value + this.compiler.pendingEdits.value === 0 &&
      this.checked.value.revision === this.revision.value,
  );
  /** Whether positions in the outline and the form may be out of date. */
  readonly isShifting = computed(
    () => this.holds.value > 0 || this.checked.value.upheavals !== this.upheavals.value,
  );

  readonly trail;
  private isRefreshing = false;

  /** A pack that cannot be checked opens all the same, so that its text can be mended. */
  static async load(pack: OpenPack, compiler: Compiler): Promise<Desk> {
    const description = await compiler.ask({ type: "describe" });
    const files = pack.files.peek();
    const report = await compiler.ask({ type: "check" }).catch(() => undefined);
    return new Desk(pack, compiler, description, report && { report, files });
  }

  private constructor(
    readonly pack: OpenPack,
    readonly compiler: Compiler,
    readonly description: Description,
    private readonly first?: { report: Report; files: Files },
  ) {
    const report = first?.report ?? { id: "", name: "", chapters: [], entries: [], faults: [] };
    const broken = report.faults.find((fault) => fault.isSyntax);
    const start = broken ? wholeFile(broken.place.file) : report.entries[0]?.place;

    this.report = signal(report);
    this.selected = signal(start ?? this.manifest);
    this.trail = new Trail(pack.files.peek(), this.selected.peek());
  }

  get manifest(): Place {
    return wholeFile(this.description.manifestFile);
  }

  /** Keeps the report and the form up with the files. Returns the function that stops it. */
  start(): () => void {
    const stopListening = this.pack.listen((happening) => this.notice(happening));
    const stopRefreshing = effect(() => {
      if (this.isStale()) queueMicrotask(() => void this.refresh());
    });

    if (this.first?.files !== this.pack.files.peek()) this.revision.value += 1;
    return () => {
      stopListening();
      stopRefreshing();
    };
  }

  /** Opens the entry or file that holds a place. */
  open(place: Place): void {
    batch(() => {
      this.select(place);
      this.pane.value = "editor";
    });
  }

  /** As `open`, but leaves the panes as they are. */
  select(place: Place): void {
    const part = partOf(place);
    if (!isSame(part, this.selected.peek())) this.selected.value = part;
  }

  openField(place: Place): void {
    batch(() => {
      this.open(place);
      this.view.value = "form";
      this.wantedField.value = place;
    });
  }

  /** For a place that is shown as text. */
  openSpot(place: Place, { line, column }: Spot): void {
    batch(() => {
      this.open(place);
      this.wantedSpot.value = { line, column };
    });
  }

  /** Does work of several steps, none of which is shown until the last is done. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result> {
    this.holds.value += 1;
    try {
      return await work();
    } finally {
      this.holds.value -= 1;
    }
  }

  private notice(happening: Happening): void {
    this.revision.value += 1;
    if (happening.mergeKey === undefined) this.upheavals.value += 1;

    const changedAt = this.trail.follow(happening, this.selected.peek());
    if (changedAt) this.selected.value = { ...changedAt };
  }

  private isStale(): boolean {
    const isBehind = this.checked.value.revision !== this.revision.value;
    const isElsewhere = this.shown.value?.place !== this.selected.value;
    return this.holds.value === 0 && (isBehind || isElsewhere);
  }

  private async refresh(): Promise<void> {
    if (this.isRefreshing) return;

    this.isRefreshing = true;
    try {
      while (this.isStale()) await this.catchUp();
      this.failure.value = undefined;
    } catch (error) {
      this.failure.value = messageOf(error);
      if (this.shown.value?.place !== this.selected.value) this.view.value = "text";
    } finally {
      this.isRefreshing = false;
    }
  }

  private async catchUp(): Promise<void> {
    const state = { revision: this.revision.value, upheavals: this.upheavals.value };
    const isChecked = state.revision === this.checked.value.revision;
    const report = isChecked ? this.report.value : await this.compiler.ask({ type: "check" });
    if (state.upheavals !== this.checked.value.upheavals) this.keepSelectionIn(report);

    const place = this.selected.value;
    const hasForm = place.path.length > 0 || isSame(place, this.manifest);
    const reading: Reading = hasForm
      ? await this.compiler.ask({ type: "read", place })
      : { type: "gone" };

    batch(() => {
      this.report.value = report;
      this.shown.value = { place, reading };
      this.checked.value = state;
    });
  }

  /** Entries go by position, which a change in another tab or program can shift. */
  private keepSelectionIn(report: Report): void {
    const place = this.selected.value;
    if (place !== this.shown.value?.place) return;

    const was = this.report.value.entries.find((entry) => isSame(entry.place, place));
    const namesakes = report.entries.filter(
      (entry) => entry.kind === was?.kind && entry.name === was.name,
    );
    if (namesakes[0] && !namesakes.some((entry) => isSame(entry.place, place))) {
      this.select(namesakes[0].place);
    }
  }
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error("This belongs inside the workspace.");
  return desk;
}
