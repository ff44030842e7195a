import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Previewed } from "../../compiler/messages";
import { Busy, Notice } from "../../ui/Notice";
import { Tabs, type Tab } from "../../ui/Tabs";
import { Ticked } from "../../ui/Ticked";
import { partAt } from "../state/parts";

import { useDesk } from "../state/Desk";
import { useAnswer } from "../state/useAnswer";
import { BalanceCard } from "./BalanceCard";
import { Frame } from "./Frame";
import { PdfPreview } from "./PdfPreview";
import { subjectOf } from "./subject";
import "./preview.css";

type Mode = "part" | "book" | "pdf";

/** A whole book is too much to redraw between two keys. */
const BOOK_DELAY_MS = 300;

export function Preview(): JSX.Element {
  const desk = useDesk();
  const [mode, setMode] = useState<Mode>("part");
  const place = desk.selected.value;

  const { part } = partAt(desk, place);
  const partLabel = part?.kind ? "Entry" : "Chapter";
  const tabs: Tab<Mode>[] = [
    { id: "part", label: part ? partLabel : "Title page" },
    { id: "book", label: "Book" },
    { id: "pdf", label: "PDF" },
  ];

  return (
    <section class="pane preview" aria-label="Preview">
      <div class="pane-bar row">
        <span class="eyebrow grow">Preview</span>
        <Tabs label="What to preview" tabs={tabs} selected={mode} onSelect={setMode} />
      </div>
      {mode === "pdf" ? <PdfPreview /> : <PagePreview key={mode} isBook={mode === "book"} />}
      {mode === "part" && part?.kind && <BalanceCard place={place} />}
    </section>
  );
}

function PagePreview({ isBook }: { isBook: boolean }): JSX.Element {
  const desk = useDesk();
  const report = desk.report.value;
  const place = desk.shown.value?.place ?? desk.selected.value;
  const subject = subjectOf(desk, place);

  const { value, error, isPending } = useAnswer(
    async (abort) => {
      const part = partAt(desk, place).part ? place : desk.manifest;
      const of: Previewed = isBook ? { type: "book", at: part } : { type: "part", place: part };
      return { subject, ...(await desk.compiler.ask({ type: "preview", of }, abort)) };
    },
    [report, subject],
    isBook ? BOOK_DELAY_MS : 0,
  );

  function openLinked(id: string): void {
    const entry = report.entries.find((entry) => entry.anchor === id);
    if (entry) desk.select(entry.place);
  }

  return (
    <div class="preview-body" aria-busy={isPending}>
      {error && (
        <Notice tone="warning">
          <Ticked text={error} />
        </Notice>
      )}
      {value && (
        <Frame
          title="Preview of the page"
          {...value}
          followsChanges={!isBook && place.path.length === 0}
          onLink={openLinked}
        />
      )}
      {isPending && (isBook || !value) && (
        <div class="preview-busy card">
          <Busy>Drawing the page</Busy>
        </div>
      )}
    </div>
  );
}
