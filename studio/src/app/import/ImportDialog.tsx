import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Compiler } from "../../compiler/Compiler";
import { checkLimits } from "../../transfer/limits";
import { chooseFiles } from "../../transfer/offers";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useAnswer } from "../../workspace/state/useAnswer";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { counted } from "../../ui/words";
import type { Addition } from "./addImport";
import { Understood } from "./Understood";
import "./import.css";

const ENCODINGS = {
  "utf-8": "Unicode",
  "windows-1252": "Windows, Western European",
  "windows-1250": "Windows, Central European",
  "windows-1251": "Windows, Cyrillic",
  macintosh: "Mac, Western European",
};
const READING_DELAY_MS = 200;

interface Props {
  compiler: Compiler;
  /** A file to begin with, in the place of pasted text. */
  file?: File;
  onAdd: (addition: Addition) => Promise<void>;
  onClose: () => void;
}

/** Shows what import makes of some text, before anything is added. */
export function ImportDialog({ compiler, file: firstFile, onAdd, onClose }: Props): JSX.Element {
  const [source, setSource] = useState(firstFile && { file: firstFile, encoding: "utf-8" });
  const [text, setText] = useState("");
  const task = useTask();
  const fileName = source?.file.name ?? "";
  const { value: reading, error: failure } = useAnswer(
    async (abort) => {
      const request = { type: "import", text, fileName } as const;
      return { text, imported: text.trim() ? await compiler.ask(request, abort) : undefined };
    },
    [text, fileName],
    READING_DELAY_MS,
  );
  const imported = reading?.imported;
  const isCurrent = (reading?.text ?? "") === text;
  const count = imported?.entries.length ?? 0;

  useEffect(() => {
    if (source)
      task.run("Reading…", async () => setText(await readText(source.file, source.encoding)));
  }, [source]);

  function take(file: File | undefined): void {
    if (file) setSource({ file, encoding: "utf-8" });
  }

  function add(addition: Addition): void {
    task.run("Adding…", () => onAdd(addition).then(onClose));
  }

  const isBusy = task.doing !== undefined;
  const actions = (
    <>
      <Button onClick={onClose}>{firstFile ? "Skip this file" : "Cancel"}</Button>
      <Button disabled={isBusy || !text.trim()} onClick={() => add(chapterOf(text, fileName))}>
        Add as a chapter
      </Button>
      <Button
        variant="primary"
        disabled={isBusy || !isCurrent || count === 0}
        onClick={() => imported && add({ type: "entries", toml: imported.toml, count })}
      >
        {count === 0 ? "Add entries" : `Add ${counted(count, "entry", "entries")}`}
      </Button>
    </>
  );

  return (
    <Dialog title="Paste stat blocks and tables" wide onClose={onClose} actions={actions}>
      <div class="import" onDrop={(event) => take(event.dataTransfer?.files[0])}>
        <div class="stack">
          <label class="labelled grow">
            {fileName || "Your text"}
            <textarea
              class="input"
              autofocus
              spellcheck={false}
              placeholder="Paste from a document, a PDF, Homebrewery or a spreadsheet."
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          <div class="row">
            <Button
              small
              icon="file"
              onClick={() => void chooseFiles({}).then(([file]) => take(file))}
            >
              Choose a file…
            </Button>
            {source && (source.encoding !== "utf-8" || text.includes("\uFFFD")) && (
              <label class="row grow muted">
                Wrong letters?
                <select
                  class="input grow"
                  value={source.encoding}
                  onChange={(event) =>
                    setSource({ ...source, encoding: event.currentTarget.value })
                  }
                >
                  {Object.entries(ENCODINGS).map(([encoding, label]) => (
                    <option key={encoding} value={encoding}>
                      {label}
                    </option>
                  ))}
                </select>
              </label>
            )}
          </div>
        </div>

        <div class="stack">
          <TaskStatus task={{ doing: task.doing, failure: task.failure ?? failure }} />
          <Understood imported={imported} isReading={!isCurrent && !failure} />
        </div>
      </div>
    </Dialog>
  );
}

function chapterOf(markdown: string, fileName: string): Addition {
  const heading = /^# +(.*\S)/.exec(markdown.trimStart())?.[1];
  if (heading !== undefined) return { type: "chapter", title: heading, markdown };

  const title = fileName.replace(/^.*\/|\.\w+$/g, "") || "Pasted text";
  return { type: "chapter", title, markdown: `# ${title}\n\n${markdown}` };
}

/** A byte order mark overrules `encoding`. */
async function readText(file: File, encoding: string): Promise<string> {
  checkLimits(file.name, [file]);

  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file, encoding);
  });

  if (typeof reader.result !== "string") throw new Error(`${file.name} cannot be read.`);
  if (reader.result.includes("\0")) {
    throw new Error(
      `${file.name} is not plain text. Open it in its own program, and copy from there.`,
    );
  }
  return reader.result;
}
