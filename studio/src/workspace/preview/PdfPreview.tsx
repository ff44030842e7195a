import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Fault } from "../../compiler/messages";
import { contentOf } from "../../compiler/packFiles";
import { toBytes } from "../../pack/files";
import { Busy, Notice } from "../../ui/Notice";
import { Ticked } from "../../ui/Ticked";
import { capitalised } from "../../ui/words";
import { openFault } from "../faults/faults";
import { titleOf } from "../state/parts";
import { partOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { useAnswer } from "../state/useAnswer";
import { openPdf, pageTitled, type Pdf } from "./pdf";
import { PdfPage } from "./PdfPage";
import { subjectOf } from "./subject";

const DELAY_MS = 700;

/** The pages of the PDF that Publish would give. The last good ones stay while there is an error. */
export function PdfPreview(): JSX.Element {
  const desk = useDesk();
  const [book, setBook] = useState<{ pdf: Pdf; shape: number }>();
  const list = useRef<HTMLDivElement>(null);
  const scrolledFor = useRef<string>();
  const place = desk.selected.value;
  const subject = subjectOf(desk, place);

  const {
    value: obstacle,
    error,
    isPending,
  } = useAnswer(
    async (abort) => {
      const request = { type: "publish", target: "pdf", edition: "full" } as const;
      const { files, drafts, faults } = await desk.compiler.ask(request, abort);
      const obstacle = faults.find((fault) => fault.isError) ?? null;
      const file = files[0] ?? drafts[0];
      if (!file) return obstacle;

      const pdf = await openPdf(toBytes(contentOf(file)));
      const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
      if (abort.aborted) await pdf.destroy();
      else setBook({ pdf, shape: width / height });
      return obstacle;
    },
    [desk.report.value],
    DELAY_MS,
  );

  useEffect(() => () => void book?.pdf.destroy(), [book]);

  useEffect(() => {
    if (!book || scrolledFor.current === subject) return;

    void pageTitled(book.pdf, titleOf(desk, place)).then((number) => {
      const page = number ? list.current?.children[number - 1] : undefined;
      if (!(page instanceof HTMLElement)) return;
      scrolledFor.current = subject;
      list.current?.scrollTo({ top: page.offsetTop - 12 });
    });
  }, [book, subject]);

  return (
    <div class="preview-body" aria-busy={isPending}>
      {error && <Notice tone="error">{error}</Notice>}
      {obstacle && !error && <Obstacle fault={obstacle} />}
      {book && (
        <div ref={list} class="pdf-pages" role="group" aria-label="PDF pages" tabIndex={0}>
          {Array.from({ length: book.pdf.numPages }, (_, index) => (
            <PdfPage key={index} number={index + 1} {...book} />
          ))}
        </div>
      )}
      {isPending && (
        <div class="preview-busy card">
          <Busy>Setting the pages</Busy>
        </div>
      )}
    </div>
  );
}

function Obstacle({ fault }: { fault: Fault }): JSX.Element {
  const desk = useDesk();

  return (
    <Notice tone={fault.isUnfinished ? "info" : "warning"}>
      The PDF is waiting for{" "}
      <button type="button" class="link" onClick={() => openFault(desk, fault)}>
        {titleOf(desk, partOf(fault.place))}
      </button>
      . <Ticked text={capitalised(fault.message)} />.
    </Notice>
  );
}
