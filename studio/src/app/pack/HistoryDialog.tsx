import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { changesBetween, isEmpty, type Files } from "../../pack/files";
import { explainStorage, type Moment } from "../../storage/database";
import { filesAt } from "../../storage/history";
import { loadHistory } from "../../storage/library";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { toast } from "../../ui/toast";
import type { PackSession } from "../PackSession";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { Restoring } from "./Restoring";

const PAGE = 100;
const dayOf = new Intl.DateTimeFormat("en-GB", { dateStyle: "full" });
const timeOf = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

export function HistoryDialog(props: { session: PackSession; onClose: () => void }): JSX.Element {
  const { session, onClose } = props;
  const [history, setHistory] = useState<{ moments: Moment[]; files: Files }>();
  const [chosen, setChosen] = useState(0);
  const loading = useTask();

  useEffect(() => {
    loading.run("Reading the history…", async () => {
      await session.saver.save();
      const loaded = await loadHistory(session.pack.id).catch((error: unknown) => {
        throw new Error(explainStorage(error));
      });
      setHistory(loaded);
      setChosen(Math.max(0, loaded.moments.length - 2));
    });
  }, [session]);

  const moment = history?.moments[chosen];
  const earlier = useMemo(
    () => history && filesAt(chosen, history.moments, history.files),
    [history, chosen],
  );
  const changes = earlier ? changesBetween(session.pack.files.value, earlier) : {};

  function restore(): void {
    if (!moment) return;

    const { pack } = session;
    const label = `Restore the pack of ${timeOf.format(moment.at)}`;
    pack.change(changes, { label });
    onClose();

    // Once there is newer work, Undo would take that back instead.
    const undo = (): void => {
      if (pack.undoLabel.peek() === label) pack.undo();
      else toast("There are newer changes. The History has the pack as it was before the restore.");
    };
    toast(`Restored the pack to “${moment.label}”.`, { action: { label: "Undo", run: undo } });
  }

  const actions = (
    <>
      <p class="muted grow roomy-only">
        Restoring loses nothing: the present stays in the history.
      </p>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" icon="history" disabled={isEmpty(changes)} onClick={restore}>
        Restore
      </Button>
    </>
  );

  return (
    <Dialog title="History" wide onClose={onClose} actions={actions}>
      <TaskStatus task={loading} />
      {history && earlier && (
        <div class="history">
          <Timeline moments={history.moments} chosen={chosen} onChoose={setChosen} />
          <Restoring session={session} earlier={earlier} changes={changes} />
        </div>
      )}
    </Dialog>
  );
}

interface TimelineProps {
  moments: Moment[];
  chosen: number;
  onChoose: (index: number) => void;
}

/** The newest first, under a heading for each day. */
function Timeline({ moments, chosen, onChoose }: TimelineProps): JSX.Element {
  const [shown, setShown] = useState(PAGE);

  const rows: JSX.Element[] = [];
  let lastDay = "";
  for (const [index, moment] of [...moments.entries()].slice(-shown).reverse()) {
    const day = dayOf.format(moment.at);
    if (day !== lastDay) rows.push(<p class="eyebrow">{day}</p>);
    lastDay = day;

    rows.push(
      <label key={index}>
        <input
          type="radio"
          name="moment"
          checked={index === chosen}
          onChange={() => onChoose(index)}
        />
        <span class="grow">{moment.label}</span>
        {index === moments.length - 1 && <span class="badge good">Now</span>}
        <time class="muted">{timeOf.format(moment.at)}</time>
      </label>,
    );
  }

  return (
    <div class="timeline">
      <div role="radiogroup" aria-label="The pack as it was just after">
        {rows}
      </div>
      {shown < moments.length && (
        <Button small onClick={() => setShown(shown * 4)}>
          Show earlier
        </Button>
      )}
    </div>
  );
}
