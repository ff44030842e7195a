import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fault, PackFile, TargetInfo } from "../../compiler/messages";
import { filesOf } from "../../compiler/packFiles";
import { downloadFiles } from "../../transfer/download";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { Tabs, type Tab } from "../../ui/Tabs";
import { Ticked } from "../../ui/Ticked";
import { showFault } from "../../workspace/showFault";
import type { PackSession } from "../PackSession";
import { TaskStatus } from "../TaskStatus";
import { useTask, type Task } from "../useTask";
import { counted } from "../../ui/words";

const MOST_FAULTS = 5;

type Edition = "full" | "players";

const EDITIONS: Tab<Edition>[] = [
  { id: "full", label: "Full book" },
  { id: "players", label: "Players' edition" },
];

interface Props {
  session: PackSession;
  onClose: () => void;
}

export function PublishDialog({ session, onClose }: Props): JSX.Element {
  const zipping = useTask();
  const [edition, setEdition] = useState<Edition>("full");
  const losses = useLosses(session, edition);
  const faults = session.compiler.report.value?.faults ?? [];
  const errors = faults.filter((fault) => fault.isError);

  return (
    <Dialog title={`Publish ${session.name.value}`} wide onClose={onClose}>
      <div class="stack">
        {errors.length > 0 && (
          <Notice tone="warning">
            <strong>{counted(errors.length, "thing")} to finish or mend first</strong>
            <Faults session={session} faults={errors} onClose={onClose} />
          </Notice>
        )}

        <div class="row editions">
          <Tabs label="Edition" tabs={EDITIONS} selected={edition} onSelect={setEdition} />
          <p class="grow muted">
            {edition === "full"
              ? "Everything, with what is for the GM marked."
              : "Without secrets, or anything else that is for the GM."}
          </p>
        </div>

        <ul class="targets">
          {session.description.targets.map((target, index) => (
            <Target
              key={`${edition} ${target.key}`}
              session={session}
              edition={edition}
              target={target}
              isMain={index === 0}
              losses={losses[target.key] ?? []}
              known={faults}
              onClose={onClose}
            />
          ))}
          {edition === "full" && (
            <Offer
              title="Source"
              purpose="The pack itself, as a zip: for a backup, a co-author or the command line."
              task={zipping}
              onDownload={() => zipping.run("Zipping…", () => session.downloadSource())}
            />
          )}
        </ul>
      </div>
    </Dialog>
  );
}

/** Makes the quick targets in the background, to say what each cannot carry before it is chosen. */
function useLosses(
  { compiler, description }: PackSession,
  edition: Edition,
): Record<string, string[]> {
  const [losses, setLosses] = useState<Record<string, string[]>>({});

  useEffect(() => {
    const closed = new AbortController();
    async function find(): Promise<void> {
      setLosses({});
      await compiler.settled();
      for (const { key } of description.targets.filter((target) => !target.isSlow)) {
        const published = await compiler.ask(
          { type: "publish", target: key, edition },
          closed.signal,
        );
        setLosses((found) => ({ ...found, [key]: published.losses }));
      }
    }

    // A target that fails says why when it is downloaded.
    find().catch(() => undefined);
    return () => closed.abort();
  }, [compiler, description, edition]);

  return losses;
}

interface Outcome {
  /** There is none if an error stopped it. */
  fileName?: string;
  losses: string[];
  faults: Fault[];
  report: string[];
  /** The pages that a fault of layout stopped, with its place marked. */
  drafts: PackFile[];
}

interface TargetProps extends Props {
  target: TargetInfo;
  edition: Edition;
  isMain: boolean;
  losses: string[];
  /** The pack's own faults. */
  known: Fault[];
}

function Target(props: TargetProps): JSX.Element {
  const { session, target, edition, isMain, known, onClose } = props;
  const { compiler } = session;
  const [outcome, setOutcome] = useState<Outcome>();
  const making = useTask();
  const stopping = useRef<AbortController>();

  const stop = (): void => stopping.current?.abort();
  useEffect(() => stop, []);

  const id = compiler.report.value?.id ?? "pack";
  const zipName = [id, ...(edition === "full" ? [] : [edition]), target.key].join("-");

  async function publish(): Promise<void> {
    stopping.current = new AbortController();
    const { signal } = stopping.current;
    setOutcome(undefined);

    await compiler.settled();
    const request = { type: "publish", target: target.key, edition } as const;
    const published = await compiler.ask(request, signal, "stop");
    const files = filesOf(published.files);
    const fileName = files.size > 0 ? await downloadFiles(files, zipName) : undefined;

    // The pack's own warnings are in the list of faults already.
    const isNew = (fault: Fault): boolean => !known.some(({ id }) => id === fault.id);
    const faults = published.faults.filter((fault) => fault.isError || isNew(fault));
    setOutcome({ ...published, fileName, faults });
  }

  const losses = outcome?.losses ?? props.losses;
  const doing = target.isSlow ? "Laying out the pages…" : "Making it…";

  return (
    <Offer
      title={target.title}
      purpose={target.purpose}
      task={making}
      isMain={isMain}
      isBlocked={known.some((fault) => fault.isError)}
      onDownload={() => making.run(doing, publish)}
      onStop={stop}
    >
      {losses.length > 0 && (
        <details open={outcome !== undefined}>
          <summary>What it cannot carry ({losses.length})</summary>
          <ul>
            {losses.map((loss) => (
              <li key={loss}>
                <Ticked text={loss} />
              </li>
            ))}
          </ul>
        </details>
      )}
      {outcome && (
        <div role="status">
          <Notice tone={outcome.fileName ? "good" : "error"}>
            {outcome.fileName ? `Downloaded ${outcome.fileName}.` : "It could not be made."}
            {outcome.report.map((line) => (
              <p key={line}>
                <Ticked text={line} />
              </p>
            ))}
            <Faults session={session} faults={outcome.faults} onClose={onClose} />
            {outcome.drafts.length > 0 && (
              <Button
                small
                icon="download"
                onClick={() => void downloadFiles(filesOf(outcome.drafts), `${zipName}-draft`)}
              >
                Download the marked pages
              </Button>
            )}
          </Notice>
        </div>
      )}
    </Offer>
  );
}

interface OfferProps {
  title: string;
  purpose: string;
  task: Task;
  isMain?: boolean;
  isBlocked?: boolean;
  onDownload: () => void;
  onStop?: () => void;
  children?: ComponentChildren;
}

function Offer(props: OfferProps): JSX.Element {
  const { title, purpose, task, isMain, isBlocked, onDownload, onStop, children } = props;
  const verb = task.doing && onStop ? "Stop" : "Download";

  return (
    <li class="target stack">
      <div class="row">
        <div class="grow">
          <h3>{title}</h3>
          <p class="muted">
            <Ticked text={purpose} />
          </p>
        </div>
        <Button
          variant={isMain ? "primary" : "plain"}
          icon={verb === "Stop" ? "close" : "download"}
          aria-label={`${verb} ${title}`}
          disabled={isBlocked}
          onClick={task.doing ? onStop : onDownload}
        >
          {verb}
        </Button>
      </div>
      <TaskStatus task={task} />
      {children}
    </li>
  );
}

function Faults({ session, faults, onClose }: Props & { faults: Fault[] }): JSX.Element | null {
  if (faults.length === 0) return null;

  function ownerOf({ place }: Fault): string {
    const owner = session.compiler.report.value?.entries.find(
      (entry) =>
        entry.place.file === place.file &&
        entry.place.path.every((step, index) => step === place.path[index]),
    );
    return owner?.name || place.file;
  }

  function show(fault: Fault): void {
    onClose();
    showFault(fault);
  }

  return (
    <ul class="publish-faults">
      {faults.slice(0, MOST_FAULTS).map((fault) => (
        <li key={fault.id} class="row">
          <span class="grow">
            <b>{ownerOf(fault)}:</b> <Ticked text={fault.message} />
          </span>
          <Button small onClick={() => show(fault)}>
            Show
          </Button>
        </li>
      ))}
      {faults.length > MOST_FAULTS && <li>And {faults.length - MOST_FAULTS} more.</li>}
    </ul>
  );
}
