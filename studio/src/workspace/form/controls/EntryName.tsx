import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../../../compiler/errors";
import { changesBetween, type Files } from "../../../pack/files";
import { Ticked } from "../../../ui/Ticked";
import { partOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import { textOf, type ControlProps } from "../base/slot";
import { typing, useDraft, useValue } from "../base/useDraft";

/**
 * An entry's name. If others refer to it, each key renames it afresh from the files as they were
 * before the first, so that a half-typed name never catches links that mean something else.
 */
export function EntryName({ slot, labelling }: ControlProps): JSX.Element {
  const desk = useDesk();
  const { pack, compiler } = desk;
  const plain = useValue(slot);
  const { value, show, release } = useDraft(textOf(plain.value));
  const [refusal, setRefusal] = useState<string>();
  const run = useRef<{ before: Files; after: Files }>();
  const isLinkedTo = useRef(false);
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

  function begin(): void {
    const reading = desk.shown.peek()?.reading;
    isLinkedTo.current = reading?.type === "record" && reading.users.length > 0;
    run.current = undefined;
  }

  function type(name: string): void {
    if (!isLinkedTo.current) {
      plain.type(name);
      return;
    }

    if (waiting.current.push(name) === 1) void desk.hold(renameToLatest);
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
        placeholder={slot.field.label}
        onFocus={begin}
        onBlur={() => {
          plain.release();
          release();
        }}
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
