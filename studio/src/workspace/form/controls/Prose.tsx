import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../../../ui/Button";
import { classes } from "../../../ui/classes";
import { fallbackOf, textOf, type ControlProps } from "../base/slot";
import { useValue } from "../base/useDraft";
import { useOptions } from "../base/useOptions";
import { useCompletion } from "./useCompletion";

/** Text of any length, in a box that grows with it. Prose completes links, traits and Conditions. */
export function Prose(props: ControlProps & { placeholder?: string }): JSX.Element {
  const { slot, control, labelling } = props;
  const { value, type, release } = useValue(slot);
  const area = useRef<HTMLTextAreaElement>(null);
  const mark = useRef<HTMLSpanElement>(null);

  const text = textOf(value);
  const inherited = textOf(fallbackOf(slot));
  const placeholder = inherited || (props.placeholder ?? "");
  const isProse = control.type === "prose";
  const completion = useCompletion(text);

  function write(text: string, caret: number): void {
    if (!area.current) return;
    area.current.value = text;
    area.current.focus();
    area.current.setSelectionRange(caret, caret);
    type(text);
  }

  const { list, aria, onKeyDown } = useOptions({
    options: completion.options,
    anchor: mark,
    isEager: true,
    onPick(option) {
      const { text, caret } = completion.taken(option);
      completion.close();
      write(text, caret);
    },
    onClose: completion.close,
  });

  function startLink(): void {
    const start = area.current?.selectionStart ?? text.length;
    const caret = (area.current?.selectionEnd ?? start) + "[[".length;
    const linked = `${text.slice(0, start)}[[${text.slice(start)}`;
    write(linked, caret);
    completion.ask(linked, caret);
  }

  // An unseen copy of the text gives the box its height, and the suggestions their place.
  const copy = text || placeholder;

  return (
    <div class={classes("prose", isProse && "linkable")}>
      <div class="prose-copy input" aria-hidden="true">
        {copy.slice(0, completion.from)}
        <span ref={mark} />
        {copy.slice(completion.from)}{" "}
      </div>
      <textarea
        ref={area}
        class="input"
        rows={1}
        {...labelling}
        {...(isProse && aria)}
        value={text}
        placeholder={placeholder}
        onInput={({ currentTarget }) => {
          type(currentTarget.value);
          if (isProse) completion.ask(currentTarget.value, currentTarget.selectionEnd);
        }}
        onKeyDown={(event) => {
          onKeyDown(event);
          if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) completion.close();
        }}
        onClick={completion.close}
        onBlur={() => {
          completion.close();
          release();
        }}
      />
      {inherited && !text ? (
        <IconButton
          small
          icon="pencil"
          label={`Edit the inherited ${slot.field.label}`}
          onClick={() => write(inherited, inherited.length)}
        />
      ) : (
        isProse && (
          <IconButton
            small
            class="prose-link"
            icon="link"
            label="Link to an entry (or type [[ )"
            tabIndex={-1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={startLink}
          />
        )
      )}
      {list}
    </div>
  );
}
