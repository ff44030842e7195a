import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FormField } from "../../compiler/messages";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Ticked } from "../../ui/Ticked";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { UNNAMED } from "./starting";

interface Props {
  /** The manifest's key that prints the SRD's summaries. */
  srdText: FormField | undefined;
  onCreate: (name: string, hasSrdText: boolean) => Promise<unknown>;
  onClose: () => void;
}

export function NewPackDialog({ srdText, onCreate, onClose }: Props): JSX.Element {
  const [name, setName] = useState("");
  const [hasSrdText, setHasSrdText] = useState(false);
  const creating = useTask();

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!creating.doing)
      creating.run("Creating…", () => onCreate(name.trim() || UNNAMED, hasSrdText));
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form="new-pack">
        Create
      </Button>
    </>
  );

  return (
    <Dialog title="New pack" onClose={onClose} actions={actions}>
      <form id="new-pack" class="stack" onSubmit={onSubmit}>
        <label class="labelled">
          What is your book called?
          <input
            class="input"
            autofocus
            autocomplete="off"
            placeholder={UNNAMED}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <p class="muted">
          A pack is one book, with its entries, chapters and pictures. You can rename it at any
          time.
        </p>
        {srdText && (
          <label class="row start-option">
            <input
              type="checkbox"
              class="flag"
              checked={hasSrdText}
              onChange={(event) => setHasSrdText(event.currentTarget.checked)}
            />
            <span class="grow">
              <b>{srdText.label}.</b>{" "}
              <span class="muted">
                <Ticked text={srdText.help} />
              </span>
            </span>
          </label>
        )}
        <TaskStatus task={creating} />
      </form>
    </Dialog>
  );
}
