import type { PDFDocumentProxy, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import PdfWorker from "pdfjs-dist/legacy/build/pdf.worker.mjs?worker&inline";

export type Pdf = PDFDocumentProxy;

interface Bookmark {
  title: string;
  dest: string | unknown[] | null;
  items: Bookmark[];
}

let worker: PDFWorker | undefined;

export async function openPdf(data: Uint8Array): Promise<Pdf> {
  // pdf.js starts up only when a PDF is first wanted.
  const library = await import("pdfjs-dist/legacy/build/pdf.mjs");
  worker ??= library.PDFWorker.create({ port: new PdfWorker() });
  return library.getDocument({ data, worker, isEvalSupported: false, useWasm: false }).promise;
}

/** The page, from 1, of the bookmark with a title. */
export async function pageTitled(pdf: Pdf, title: string): Promise<number | undefined> {
  const flattened = (marks: Bookmark[]): Bookmark[] =>
    marks.flatMap((mark) => [mark, ...flattened(mark.items)]);
  const marks = (await pdf.getOutline()) as Bookmark[] | null;

  const dest = flattened(marks ?? []).find((mark) => mark.title === title)?.dest;
  const target: unknown[] | null | undefined =
    typeof dest === "string" ? await pdf.getDestination(dest) : dest;
  if (!target) return undefined;
  return (await pdf.getPageIndex(target[0] as { num: number; gen: number })) + 1;
}

/** Draws a page out of sight, so that the old one can stay until this is whole. */
export async function drawPage(
  pdf: Pdf,
  number: number,
  width: number,
): Promise<HTMLCanvasElement> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });

  const canvas = document.createElement("canvas");
  canvas.width = viewport.width;
  canvas.height = viewport.height;
  await page.render({ canvas, viewport }).promise;
  return canvas;
}
