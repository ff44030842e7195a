import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../../compiler/errors";
import { changesBetween, type Files } from "../../../pack/files";
import { Ticked } from "../../../ui/Ticked";
import { partOf } from "../../state/places";
import { useSession } from "../../state/Session";
import { textOf, type ControlProps } from "../base/slot";
import { typing, useDraft } from "../base/useDraft";

/**
 * The name of an entry that others refer to. Each key renames it afresh from the files as they
 * were before the first, so that a half-typed name never catches links that mean something else.
 */
export function EntryName({ slot, labelling }: ControlProps): JSX.Element {
  const session = useSession();
  const { pack, compiler } = session;
  const { value, show, release } = useDraft(textOf(slot.value));
  const [refusal, setRefusal] = useState<string>();
  const run = useRef<{ before: Files; after: Files }>();
  const waiting = useRef<string[]>([]);

  async function rename(name: string): Promise<void> {
    const options = { ...typing(slot), label: "Rename" };
    await compiler.settled();

    if (run.current?.after === pack.files.peek()) {
      pack.change(changesBetween(run.current.after, run.current.before), options);
    }
    const before = pack.files.peek();
    try {
      await compiler.edit({ type: "rename", entry: partOf(slot.place), name }, options);
      setRefusal(undefined);
    } catch (error) {
      setRefusal(name.trim() ? messageOf(error) : undefined);
    }
    run.current = { before, after: pack.files.peek() };
  }

  async function renameToLatest(): Promise<void> {
    for (let done = 0; done < waiting.current.length;) {
      done = waiting.current.length;
      await rename(waiting.current.at(-1) ?? "");
    }
    waiting.current = [];
  }

  function type(name: string): void {
    if (waiting.current.push(name) === 1) void session.hold(renameToLatest);
    show(name, true);
  }

  return (
    <>
      <input
        class="input"
        autocomplete="off"
        {...labelling}
        value={value}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={release}
      />
      {refusal && (
        <p class="fault warning" role="status">
          <span>
            The name stays as it was. <Ticked text={refusal} />
          </span>
        </p>
      )}
    </>
  );
}
