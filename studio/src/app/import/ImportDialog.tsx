import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PackFile } from "../../compiler/messages";
import { filesOf } from "../../compiler/packFiles";
import { chooseFiles } from "../../transfer/offers";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { useAnswer } from "../../workspace/state/useAnswer";
import type { Navigation } from "../Navigation";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { counted } from "../../ui/words";
import type { Addition } from "./addImport";
import { readImport } from "./readImport";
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
  navigation: Navigation;
  /** A file to begin with, in the place of pasted text. */
  file?: File;
  onAdd: (addition: Addition) => Promise<void>;
  onClose: () => void;
}

/** Shows what import makes of some text or a file, before anything is added. */
export function ImportDialog({ navigation, file: firstFile, onAdd, onClose }: Props): JSX.Element {
  const [source, setSource] = useState(firstFile && { file: firstFile, encoding: "utf-8" });
  const [given, setGiven] = useState<PackFile>({ path: "", text: "" });
  const task = useTask();
  const text = "text" in given ? given.text : undefined;
  const { value: reading, error: failure } = useAnswer(
    async (abort) => {
      if (text?.trim() === "") return { given };
      const imported = await navigation.compiler.ask({ type: "import", file: given }, abort);
      return { given, imported };
    },
    [given],
    READING_DELAY_MS,
  );
  const imported = failure ? undefined : reading?.imported;
  const isCurrent = reading?.given === given;
  const count = imported?.entries.length ?? 0;
  const wholePack = imported?.pack;

  useEffect(() => {
    if (!source) return;
    task.run("Reading…", async () => setGiven(await readImport(source.file, source.encoding)));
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
      {text !== undefined && (
        <Button disabled={isBusy || !text.trim()} onClick={() => add(chapterOf(text, given.path))}>
          Add as a chapter
        </Button>
      )}
      <Button
        variant={wholePack ? "plain" : "primary"}
        disabled={isBusy || !isCurrent || count === 0}
        onClick={() => imported && add({ type: "entries", toml: imported.toml, count })}
      >
        {count === 0 ? "Add entries" : `Add ${counted(count, "entry", "entries")}`}
      </Button>
      {wholePack && (
        <Button
          variant="primary"
          disabled={isBusy || !isCurrent}
          onClick={() => {
            onClose();
            navigation.create(given.path, filesOf(wholePack));
          }}
        >
          Make a new pack of it all
        </Button>
      )}
    </>
  );

  return (
    <Dialog title="Import stat blocks, tables or a draft" wide onClose={onClose} actions={actions}>
      <div class="import" onDrop={(event) => take(event.dataTransfer?.files[0])}>
        <div class="stack">
          {text === undefined ? (
            <p class="import-waiting">
              <Icon name="file" />
              {given.path}
            </p>
          ) : (
            <label class="labelled grow">
              {given.path || "Your text"}
              <textarea
                class="input"
                autofocus
                spellcheck={false}
                placeholder="Paste from a document, a PDF, Homebrewery or a spreadsheet. Or choose a Word document or a spreadsheet's file."
                value={text}
                onInput={(event) => setGiven({ path: given.path, text: event.currentTarget.value })}
              />
            </label>
          )}
          <div class="row">
            <Button
              small
              icon="file"
              onClick={() => void chooseFiles({}).then(([file]) => take(file))}
            >
              Choose a file…
            </Button>
            {source && (source.encoding !== "utf-8" || text?.includes("\uFFFD")) && (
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
