import type { JSX } from "preact";
import type { Imported } from "../../compiler/messages";
import { Icon } from "../../ui/Icon";
import { Busy, Notice } from "../../ui/Notice";
import { Ticked } from "../../ui/Ticked";
import { Frame } from "../../workspace/preview/Frame";
import { capitalised, counted, listed } from "../../ui/words";

interface Props {
  imported: Imported | undefined;
  isReading: boolean;
}

export function Understood({ imported, isReading }: Props): JSX.Element {
  if (!imported) {
    return (
      <div class="import-waiting muted">
        <Icon name="wand" />
        {isReading ? (
          <Busy>Reading…</Busy>
        ) : (
          <p>What the Studio understands shows here. Nothing is added until you say so.</p>
        )}
      </div>
    );
  }

  const { entries, notes, html } = imported;
  const names = listed(entries.map((entry) => entry.name));

  return (
    <>
      <div role="status">
        {entries.length === 0 ? (
          <Notice tone={imported.pack ? "info" : "warning"}>
            No stat block or table was found in this text.
          </Notice>
        ) : (
          <Notice tone="good">
            <strong>Understood {counted(entries.length, "entry", "entries")}:</strong> {names}
          </Notice>
        )}
      </div>

      {notes.length > 0 && (
        <ul class="import-notes stack" aria-label="Notes" tabIndex={0}>
          {notes.map((note, index) => (
            <li key={index}>
              <Notice tone={note.isLoss ? "error" : "warning"}>
                <strong>{capitalised(note.place)}:</strong> <Ticked text={note.message} />
                {note.kept && <q>{note.kept}</q>}
              </Notice>
            </li>
          ))}
        </ul>
      )}

      {entries.length > 0 && (
        <Frame title="The entries as understood" html={html} subject={names} />
      )}
    </>
  );
}
