import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { patch } from "./patch";

interface Props {
  title: string;
  html: string;
  /** What is shown. The reader's scroll position is kept for as long as this stays the same. */
  subject: string;
  /** The id of the element to scroll to when the subject changes. */
  anchor?: string | null;
  /** Brings what has changed into view, for a text too long to be seen whole. */
  followsChanges?: boolean;
  /** Called for a link to an id that the page does not have. */
  onLink?: (id: string) => void;
}

const BLANK = "<!doctype html><title>Preview</title>";
/** These reach for other addresses, some of them in ways that no content policy covers. */
const OUTWARD = "script, link, meta, base, iframe, frame, object, embed";

/**
 * Shows a page that may be a stranger's. The sandbox allows no script, so sharing the origin gives
 * the page nothing, and lets the Studio update and scroll it. Never add `allow-scripts`.
 */
export function Frame(props: Props): JSX.Element {
  const { title, html, subject, anchor, followsChanges, onLink } = props;
  const [page, setPage] = useState<Document | null>(null);
  const scrolledFor = useRef<string>();

  useLayoutEffect(() => {
    if (!page) return;

    const wanted = new DOMParser().parseFromString(html, "text/html");
    for (const element of wanted.querySelectorAll(OUTWARD)) element.remove();
    // The sandbox allows no new window, so a link that is aimed at one leads nowhere.
    for (const link of wanted.querySelectorAll("a, area")) link.setAttribute("target", "_blank");
    const added = patch(page.documentElement, wanted.documentElement);
    if (followsChanges && scrolledFor.current === subject) reveal(page, added);
  }, [page, html]);

  useLayoutEffect(() => {
    if (!page || scrolledFor.current === subject) return;

    scrolledFor.current = subject;
    scrollTo(page, anchor ? page.getElementById(anchor) : null);
  }, [page, subject, anchor]);

  useLayoutEffect(() => {
    function onClick(event: MouseEvent): void {
      const link = (event.target as Element).closest("a");
      if (!link || !page) return;

      event.preventDefault();
      const address = link.getAttribute("href") ?? "";
      if (!address.startsWith("#")) return;

      const id = decodeURIComponent(address.slice(1));
      const target = page.getElementById(id);
      if (target) scrollTo(page, target);
      else onLink?.(id);
    }

    page?.addEventListener("click", onClick);
    return () => page?.removeEventListener("click", onClick);
  }, [page, onLink]);

  return (
    <iframe
      class="frame"
      title={title}
      sandbox="allow-same-origin"
      srcdoc={BLANK}
      onLoad={(event) => setPage(event.currentTarget.contentDocument)}
    />
  );
}

/** `scrollIntoView` would scroll the Studio's own panes too. */
function scrollTo(page: Document, element: Element | null): void {
  const margin = 12;
  if (element) page.defaultView?.scrollBy(0, element.getBoundingClientRect().top - margin);
  else page.defaultView?.scrollTo(0, 0);
}

/** Scrolls to the first of `nodes` that is drawn, unless it is in view already. */
function reveal(page: Document, nodes: Node[]): void {
  const height = page.documentElement.clientHeight;
  const range = page.createRange();

  for (const node of nodes) {
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (box.height === 0) continue;

    if (box.bottom < 0 || box.top > height) page.defaultView?.scrollBy(0, box.top - height / 3);
    return;
  }
}
