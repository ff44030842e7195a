import type { Files } from "../../pack/files";

const FOLDER = "../../../../content/soggy-fen/";

// Every file of the example is text, its pictures too.
const texts = import.meta.glob<string>(["../../../../content/soggy-fen/**/*", "!**/build/**"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const EXAMPLE: Files = new Map(
  Object.entries(texts).map(([path, text]) => [path.slice(FOLDER.length), text]),
);

export const EXAMPLE_COVER = `data:image/svg+xml,${encodeURIComponent(texts[`${FOLDER}art/cover.svg`] ?? "")}`;
