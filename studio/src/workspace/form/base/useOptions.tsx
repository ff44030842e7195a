import type { JSX, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Suggestion } from "../../../compiler/messages";
import { placeBeside } from "../../../ui/place";

const MOST_OPTIONS = 60;

interface Settings {
  /** None closes the list. */
  options: Suggestion[];
  anchor: RefObject<HTMLElement>;
  /** Whether Enter takes the first option before any arrow key is pressed. */
  isEager: boolean;
  onPick: (option: Suggestion) => void;
  onClose: () => void;
}

interface Options {
  list: JSX.Element | null;
  /** For the input, which keeps the focus. */
  aria: { "aria-autocomplete": "list"; "aria-controls"?: string; "aria-activedescendant"?: string };
  onKeyDown: (event: KeyboardEvent) => void;
}

/** A list of suggestions that drops down from an input. */
export function useOptions({ options: all, anchor, isEager, onPick, onClose }: Settings): Options {
  const id = useId();
  const element = useRef<HTMLDivElement>(null);
  const [reached, setReached] = useState<Suggestion>();
  const options = all.slice(0, MOST_OPTIONS);
  const isOpen = options.length > 0;
  const found = options.findIndex((option) => option.text === reached?.text);
  const active = isEager ? Math.max(found, 0) : found;

  useLayoutEffect(() => {
    if (!isOpen) setReached(undefined);
    const list = element.current;
    if (!list) return;

    const place = (): void => {
      if (anchor.current) placeBeside(list, anchor.current);
    };
    list.showPopover();
    place();
    list.children[active]?.scrollIntoView({ block: "nearest" });
    window.addEventListener("scroll", place, true);
    return () => window.removeEventListener("scroll", place, true);
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (!isOpen || event.isComposing) return;

    const option = options[active];
    if (event.key === "ArrowDown") setReached(options[(active + 1) % options.length]);
    else if (event.key === "ArrowUp") setReached(options.at(Math.max(active, 0) - 1));
    else if (event.key === "Escape") onClose();
    else if (event.key === "Enter" && option) onPick(option);
    else return;
    event.preventDefault();
  }

  const list = (
    <div
      ref={element}
      id={id}
      class="menu options"
      popover="manual"
      role="listbox"
      aria-label="Suggestions"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option, index) => (
        <div
          key={index}
          id={`${id}-${index}`}
          class="menu-item"
          role="option"
          aria-selected={index === active}
          onClick={() => onPick(option)}
        >
          <span class="grow">{option.label}</span>
          <small>{option.detail}</small>
        </div>
      ))}
    </div>
  );

  return {
    list: isOpen ? list : null,
    aria: {
      "aria-autocomplete": "list",
      "aria-controls": isOpen ? id : undefined,
      "aria-activedescendant": isOpen && active >= 0 ? `${id}-${active}` : undefined,
    },
    onKeyDown,
  };
}
