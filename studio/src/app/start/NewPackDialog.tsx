import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { TaskStatus } from "../TaskStatus";
import { useTask } from "../useTask";
import { UNNAMED } from "./starting";

interface Props {
  onCreate: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NewPackDialog({ onCreate, onClose }: Props): JSX.Element {
  const [name, setName] = useState("");
  const creating = useTask();

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (!creating.doing) creating.run("Creating…", () => onCreate(name.trim() || UNNAMED));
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
        <TaskStatus task={creating} />
      </form>
    </Dialog>
  );
}
