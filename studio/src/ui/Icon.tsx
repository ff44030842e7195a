import type { JSX } from "preact";

/** Strokes on a grid of 20 by 20. */
const strokes = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  close: "M5 5l10 10M15 5 5 15",
  check: "M4 10.5l4 4 8-9",
  more: "M4 10a.6.6 0 1 0 0-.01M9.4 10a.6.6 0 1 0 0-.01M14.8 10a.6.6 0 1 0 0-.01",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12M5 11l5 5 5-5",
  back: "M16 10H4M9 5l-5 5 5 5",
  forward: "M4 10h12M11 5l5 5-5 5",
  chevron: "M6 8l4 4 4-4",
  search: "M3.5 9a5.5 5.5 0 1 0 0-.01M13 13l4 4",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 0 0 8 16h4",
  history: "M3 10a7 7 0 1 0 2-4.9L3 7M3 3.5V7h3.5M10 6.5V10l2.5 2",
  copy: "M7 7h10v10H7zM13 4.5V3H3v10h1.5",
  paste: "M7 4H4.5v13.5h11V4H13M7 2.5h6v3H7zM7.5 10h5M7.5 13.5h5",
  trash: "M3.5 5.5h13M8 5.5V3h4v2.5M5 5.5 6 17h8l1-11.5M8.5 9v5M11.5 9v5",
  pencil: "M3 17l1-4L13.5 3.5l3 3L7 16zM11.5 5.5l3 3",
  download: "M10 3v10M6 9l4 4 4-4M3.5 14v3h13v-3",
  upload: "M10 13V3M6 7l4-4 4 4M3.5 14v3h13v-3",
  folder: "M2.5 4.5h5l2 2h8V16h-15z",
  file: "M5 2.5h6.5l4 4v11H5zM11.5 2.5v4h4",
  box: "M10 2.5l7 3.5v8l-7 3.5L3 14V6zM3 6l7 3.5L17 6M10 9.5v8",
  book: "M10 5.5C8 4 5.5 3.7 2.5 4v11.5c3-.3 5.5 0 7.5 1.5 2-1.5 4.5-1.8 7.5-1.5V4c-3-.3-5.5 0-7.5 1.5V17",
  shelf: "M3 4h3v13H3zM6 6.5h3.5V17H6M11.5 5.5l3-.8 3 11.5-3 .8z",
  home: "M2.5 10 10 3l7.5 7M4.5 8.5V17h4v-5h3v5h4V8.5",
  list: "M7.5 5H17M7.5 10H17M7.5 15H17M3.5 5h.5M3.5 10h.5M3.5 15h.5",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M7.5 4v12",
  code: "M6.5 6l-4 4 4 4M13.5 6l4 4-4 4M11.2 4.5l-2.4 11",
  eye: "M2 10q3-5.5 8-5.5t8 5.5q-3 5.5-8 5.5T2 10M7.7 10a2.3 2.3 0 1 0 0-.01",
  image: "M3 4h14v12H3zM3 14l4.5-4.5 3.5 3.5 2-2 4 4M13 7.5h.1",
  link: "M8 12l4-4M9 5.5l1-1a3.9 3.9 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.9 3.9 0 0 1 4.5 10l1-1",
  bold: "M6 4v12h5.5a3.2 3.2 0 0 0 0-6.4H6h4.5a2.8 2.8 0 0 0 0-5.6z",
  italic: "M8.5 4H15M5 16h6.5M12 4 8 16",
  heading: "M5 4v12M15 4v12M5 10h10",
  quote: "M4 4v12M8 6h8M8 10h8M8 14h5",
  die: "M10 2l7.6 5.5-2.9 9H5.3l-2.9-9zM10 6.2l3.6 2.6-1.4 4.3H7.8L6.4 8.8zM10 2v4.2M17.6 7.5l-4 1.3M14.7 16.5l-2.5-3.4M5.3 16.5l2.5-3.4M2.4 7.5l4 1.3",
  scales: "M10 3v14M6.5 17h7M4.5 5.5h11M4.5 5.5 2 11.5q2.5 2 5 0zM15.5 5.5l-2.5 6q2.5 2 5 0z",
  branch: "M5 3v14M5 13q0-4 5-4h6M13 6l3 3-3 3",
  wand: "M3 17l9-9M14 2.5v3M12.5 4h3M16.5 9v3M15 10.5h3M7.5 3.5v2M6.5 4.5h2",
  info: "M2.5 10a7.5 7.5 0 1 0 0-.01M10 9.5V14M10 6.3v.1",
  help: "M2.5 10a7.5 7.5 0 1 0 0-.01M7.8 8a2.2 2.2 0 1 1 3.3 1.9Q10 10.5 10 11.5M10 14v.1",
  warning: "M10 3l8 13.5H2zM10 8.5V12M10 14.2v.1",
  error: "M2.5 10a7.5 7.5 0 1 0 0-.01M10 6v4.8M10 13.7v.1",
  draft:
    "M8 2.8a7.5 7.5 0 0 1 4 0M15.3 4.7a7.5 7.5 0 0 1 2 3.4M17.3 12a7.5 7.5 0 0 1-2 3.3M12 17.2a7.5 7.5 0 0 1-4 0M4.7 15.3a7.5 7.5 0 0 1-2-3.3M2.7 8a7.5 7.5 0 0 1 2-3.3",
  pin: "M10 18q-5.5-6-5.5-10a5.5 5.5 0 0 1 11 0q0 4-5.5 10M8 8a2 2 0 1 0 0-.01",
  lock: "M4.5 9h11v8h-11zM7 9V6a3 3 0 0 1 6 0v3",
  sun: "M6.8 10a3.2 3.2 0 1 0 0-.01M10 2v1.5M10 16.5V18M2 10h1.5M16.5 10H18M4.3 4.3l1.1 1.1M14.6 14.6l1.1 1.1M4.3 15.7l1.1-1.1M14.6 5.4l1.1-1.1",
  moon: "M8.5 3a7.2 7.2 0 1 0 8.5 8.5A6.5 6.5 0 0 1 8.5 3",
};

export type IconName = keyof typeof strokes;

/** A picture that stands beside words, or in a button that has a label of its own. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={strokes[name]} />
    </svg>
  );
}
