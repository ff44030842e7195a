import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../state/useAnswer";
import { drawPage, type Pdf } from "./pdf";

interface Props {
  pdf: Pdf;
  number: number;
  /** Its width over its height. */
  shape: number;
}

/** Fewer pixels than this make a book's type hard to read. */
const LEAST_WIDTH = 1100;

/** A page, drawn only while it is in or near view. */
export function PdfPage({ pdf, number, shape }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(false);

  useEffect(() => {
    const observer = new IntersectionObserver(
      (seen) => setNear(seen.at(-1)?.isIntersecting ?? false),
      {
        root: holder.current?.parentElement,
        rootMargin: "50% 0px",
      },
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  const { value: canvas, error } = useAnswer(async () => {
    const width = (holder.current?.clientWidth ?? 0) * devicePixelRatio;
    return isNear ? drawPage(pdf, number, Math.max(width, LEAST_WIDTH)) : null;
  }, [pdf, isNear]);

  useEffect(() => {
    holder.current?.replaceChildren(error ?? canvas ?? "");
  }, [canvas, error]);

  return (
    <div
      ref={holder}
      class="pdf-page"
      style={{ aspectRatio: String(shape) }}
      role="img"
      aria-label={`Page ${number} of ${pdf.numPages}`}
    />
  );
}
