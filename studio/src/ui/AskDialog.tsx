import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  label: string;
  /** The words on the main button. */
  action: string;
  initial?: string;
  /** Asks for several lines, and shows this as an example. */
  lines?: string;
  children?: ComponentChildren;
  onAnswer: (text: string) => void;
  onClose: () => void;
}

/** Asks for one piece of text. */
export function AskDialog(props: Props): JSX.Element {
  const { title, label, action, initial = "", lines, children, onAnswer, onClose } = props;
  const [text, setText] = useState(initial);
  const formId = useId();
  const input = {
    class: "input",
    autofocus: true,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) => setText(event.currentTarget.value),
  };

  return (
    <Dialog
      title={title}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={formId} disabled={!text.trim()}>
            {action}
          </Button>
        </>
      }
    >
      <form
        id={formId}
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onClose();
          onAnswer(text.trim());
        }}
      >
        <label class="stack">
          {label}
          {lines === undefined ? (
            <input {...input} onFocus={(event) => event.currentTarget.select()} />
          ) : (
            <textarea {...input} rows={10} placeholder={lines} />
          )}
        </label>
        {children}
      </form>
    </Dialog>
  );
}
