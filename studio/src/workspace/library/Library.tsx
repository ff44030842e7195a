import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BorrowedEntry } from "../../compiler/messages";
import { focusByArrow } from "../../ui/arrows";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/FileButton";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Frame } from "../preview/Frame";
import { addVariant } from "../state/actions";
import { useDesk } from "../state/Desk";
import { useAnswer } from "../state/useAnswer";
import { matching } from "../state/matching";
import { useDependencyAdder } from "./useDependencyAdder";
import "./library.css";

/** The entries of the SRD and of the packs that this one builds on. */
export function Library({ onClose }: { onClose: () => void }): JSX.Element {
  const desk = useDesk();
  const { compiler, description } = desk;
  const [search, setSearch] = useState("");
  const [chosenId, setChosenId] = useState<string>();
  const { outcome, addDependency } = useDependencyAdder();

  const all = useAnswer((abort) => compiler.ask({ type: "browse" }, abort), [desk.report.value]);
  const found = matching(all.value ?? [], search, (entry) => entry.name);
  const groups = description.kinds
    .map((kind) => ({ kind, entries: found.filter((entry) => entry.kind === kind.key) }))
    .filter((group) => group.entries.length > 0);
  const chosen = found.find((entry) => entry.id === chosenId) ?? found[0];
  const hasSeveralPacks = new Set(all.value?.map((entry) => entry.pack)).size > 1;

  const page = useAnswer(
    async (abort) => {
      if (!chosen) return null;
      const of = { type: "borrowed", id: chosen.id } as const;
      return { subject: chosen.id, ...(await compiler.ask({ type: "preview", of }, abort)) };
    },
    [chosen?.id],
  );
  const error = all.error ?? page.error;

  function makeVariant(entry: BorrowedEntry): void {
    onClose();
    addVariant(desk, entry.kind, entry.id);
  }

  return (
    <Dialog
      wide
      title="The SRD and other packs"
      onClose={onClose}
      actions={
        <>
          <FileButton icon="box" accept=".json" onFile={addDependency}>
            Build on a data pack…
          </FileButton>
          <span class="grow" />
          {chosen?.extendable && (
            <Button variant="primary" icon="branch" onClick={() => makeVariant(chosen)}>
              Make a variant
            </Button>
          )}
        </>
      }
    >
      <div class="stack">
        <div role="status">{outcome && <Notice tone={outcome.tone}>{outcome.message}</Notice>}</div>
        {error && <Notice tone="error">{error}</Notice>}
        <div class="library">
          <label class="input search row">
            <Icon name="search" />
            <input
              type="search"
              autofocus
              aria-label="Search the SRD"
              placeholder="Search"
              value={search}
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
          </label>
          <div
            class="outline-list"
            onKeyDown={(event) => {
              const rows = [...event.currentTarget.querySelectorAll("button")];
              focusByArrow(event, rows, "vertical")?.click();
            }}
          >
            {groups.map(({ kind, entries }) => (
              <div key={kind.key}>
                <h3 class="eyebrow">{kind.plural}</h3>
                <ul>
                  {entries.map((entry) => (
                    <li key={entry.id} class={entry === chosen ? "selected" : undefined}>
                      <button
                        type="button"
                        class="outline-row"
                        aria-current={entry === chosen}
                        tabIndex={entry === chosen ? 0 : -1}
                        onClick={() => setChosenId(entry.id)}
                      >
                        <span class="grow">{entry.name}</span>
                        {hasSeveralPacks && <span class="badge">{entry.pack}</span>}
                      </button>
                    </li>
                  ))}
                </ul>
              </div>
            ))}
            {!chosen && !all.isPending && <p class="muted">Nothing here has that name.</p>}
          </div>
          {page.value && <Frame title="The chosen entry" {...page.value} />}
        </div>
      </div>
    </Dialog>
  );
}
