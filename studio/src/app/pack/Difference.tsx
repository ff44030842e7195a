import { structuredPatch } from "diff";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Content } from "../../pack/files";
import { counted, sized } from "../../ui/words";

const MOST_LINES = 400;
const MOST_EDITS = 2000;

interface Props {
  path: string;
  from: Content | null;
  to: Content | null;
}

/** The lines that go and come when a file changes from one content to another. */
export function Difference({ path, from, to }: Props): JSX.Element {
  const lines = useMemo(() => linesBetween(from, to), [from, to]);

  return (
    <figure class="difference">
      <figcaption>{path}</figcaption>
      <pre>
        {lines.slice(0, MOST_LINES).map((line) => {
          if (line.startsWith("+")) return <ins>{line.slice(1)}</ins>;
          if (line.startsWith("-")) return <del>{line.slice(1)}</del>;
          return <span>{line.slice(1)}</span>;
        })}
        {lines.length > MOST_LINES && (
          <span>… and {counted(lines.length - MOST_LINES, "more line")}</span>
        )}
      </pre>
    </figure>
  );
}

/** Each starts with `+`, `-` or a space. */
function linesBetween(from: Content | null, to: Content | null): string[] {
  const isText = !(from instanceof Uint8Array || to instanceof Uint8Array);
  const options = { context: 2, maxEditLength: MOST_EDITS };
  const patch =
    isText && structuredPatch("", "", from ?? "", to ?? "", undefined, undefined, options);
  if (patch) {
    const lines = patch.hunks.flatMap((hunk) => [" …", ...hunk.lines]).slice(1);
    return lines.filter((line) => !line.startsWith("\\"));
  }

  const whole = (content: Content | null): string =>
    content === null ? "(no file)" : `(a file of ${sized(content.length)})`;
  return [`-${whole(from)}`, `+${whole(to)}`];
}
