import { useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../../compiler/errors";
import type { JsonValue } from "../../../compiler/messages";
import type { ChangeOptions } from "../../../pack/OpenPack";
import { toast } from "../../../ui/toast";
import { keyOf } from "../../state/places";
import { useDesk } from "../../state/Desk";
import type { Slot, Value } from "./slot";

interface Draft<Shown> {
  value: Shown;
  /** The desk's count when it was made. An undo or the like ends it. */
  upheavals: number;
  isHeld: boolean;
}

interface Drafting<Shown> {
  value: Shown;
  /** Shows a value until the compiler has caught up or, if it is held, until `release`. */
  show: (value: Shown, isHeld?: boolean) => void;
  release: () => void;
}

/**
 * The compiler answers a moment late, and may spell a value otherwise. A draft stands in for the
 * stored value meanwhile, so that no answer takes a character or the caret from the author.
 */
export function useDraft<Shown>(stored: Shown): Drafting<Shown> {
  const desk = useDesk();
  const [draft, setDraft] = useState<Draft<Shown>>();

  const isSpent =
    draft !== undefined &&
    desk.isSettled.value &&
    (!draft.isHeld || draft.upheavals !== desk.upheavals.value);
  useLayoutEffect(() => {
    if (isSpent) setDraft(undefined);
  }, [isSpent, draft]);

  return {
    value: draft && !isSpent ? draft.value : stored,
    show: (value, isHeld = false) => setDraft({ value, isHeld, upheavals: desk.upheavals.peek() }),
    release: () => setDraft((last) => last && { ...last, isHeld: false }),
  };
}

interface Editing {
  value: Value;
  /** For a key press. A run of them is one step to undo. */
  type: (text: string) => void;
  /** For a click. */
  choose: (value: JsonValue) => void;
  /** For when the focus leaves. */
  release: () => void;
}

export function useValue(slot: Slot): Editing {
  const { compiler } = useDesk();
  const { value, show, release } = useDraft(slot.value);
  const [isUnsaved, setUnsaved] = useState(false);

  function save(value: JsonValue, options: ChangeOptions): void {
    const saving =
      slot.save?.(value) ?? compiler.edit({ type: "set", place: slot.place, value }, options);
    saving.then(
      () => setUnsaved(false),
      (error: unknown) => {
        setUnsaved(true);
        toast(`${slot.field.label} was not changed. ${messageOf(error)}`, { error: true });
      },
    );
  }

  return {
    value,
    type(text) {
      save(text, typing(slot));
      show(text, true);
    },
    choose(value) {
      save(value, { label: typing(slot).label });
      show(value);
    },
    // Words that could not be stored stay in their field.
    release: () => {
      if (!isUnsaved) release();
    },
  };
}

export function typing({ place, field }: Slot): ChangeOptions {
  return { label: `Change ${field.label}`, mergeKey: keyOf(place) };
}
