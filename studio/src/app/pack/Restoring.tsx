import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Compiler } from "../../compiler/Compiler";
import type { Report } from "../../compiler/messages";
import { changesBetween, isEmpty, type Changes, type Files } from "../../pack/files";
import { OpenPack } from "../../pack/OpenPack";
import { Notice } from "../../ui/Notice";
import { useAnswer } from "../../workspace/state/useAnswer";
import type { PackSession } from "../PackSession";
import { counted, listed } from "../../ui/words";
import { Difference } from "./Difference";

const MOST_FILES = 20;

interface Props {
  session: PackSession;
  earlier: Files;
  changes: Changes;
}

/** What a restore would do, first by the names of entries and chapters, and then line by line. */
export function Restoring({ session, earlier, changes }: Props): JSX.Element {
  const then = useReport(earlier);
  const present = session.compiler.report.value;
  const files = session.pack.files.value;
  const changed = Object.entries(changes);

  const back = then && present ? namesOnlyIn(then, present) : [];
  const away = then && present ? namesOnlyIn(present, then) : [];

  return (
    <div class="restoring stack" role="group" aria-label="What restoring would change" tabIndex={0}>
      {isEmpty(changes) ? (
        <Notice>
          This is how the pack is now. Choose an earlier moment to see what it would change.
        </Notice>
      ) : (
        <p class="row legend">
          <ins>Comes back</ins>
          <del>Goes away</del>
        </p>
      )}
      {back.length > 0 && <Notice tone="good">Brings back {listed(back)}.</Notice>}
      {away.length > 0 && <Notice tone="warning">Takes away {listed(away)}.</Notice>}

      {changed.slice(0, MOST_FILES).map(([path, content]) => (
        <Difference key={path} path={path} from={files.get(path) ?? null} to={content} />
      ))}
      {changed.length > MOST_FILES && (
        <p>And {counted(changed.length - MOST_FILES, "more file")}.</p>
      )}
    </div>
  );
}

/** Checks files that are not the open pack's, with a compiler of their own. */
function useReport(files: Files): Report | undefined {
  const pack = useMemo(() => new OpenPack("", new Map()), []);
  const compiler = useMemo(() => new Compiler(pack), [pack]);
  useEffect(() => () => compiler.close(), [compiler]);

  const { value } = useAnswer(
    async (abort) => {
      pack.change(changesBetween(pack.files.peek(), files), { label: "" });
      return { files, report: await compiler.ask({ type: "check" }, abort) };
    },
    [files],
  );
  return value?.files === files ? value.report : undefined;
}

function namesOnlyIn(report: Report, other: Report): string[] {
  const namesOf = ({ entries, chapters }: Report): string[] => [
    ...entries.map(({ name }) => name),
    ...chapters.map(({ title }) => title),
  ];
  const others = new Set(namesOf(other));
  return namesOf(report).filter((name) => name && !others.has(name));
}
