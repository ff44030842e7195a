import type { JSX } from "preact";
import { classes } from "../../../ui/classes";
import { Icon } from "../../../ui/Icon";
import { capitalised } from "../../../ui/words";
import { folded } from "../../state/matching";
import { fallbackOf, listOf, textOf, type ControlProps } from "../base/slot";
import { useValue } from "../base/useDraft";

/** One or several of a few words. Those that are inherited, or the default, are on in grey. */
export function Toggles({ slot, control, labelling }: ControlProps<"choice">): JSX.Element {
  const { value, choose } = useValue(slot);
  const own = listOf(value).map(textOf);
  const isOwn = own.length > 0;

  const known = (word: string): string =>
    control.choices.find((choice) => folded(choice) === folded(word)) ?? word;
  const chosen = (isOwn ? own : listOf(fallbackOf(slot)).map(textOf)).map(known);
  // A word that is no choice is shown too, so that it can be turned off.
  const words = [...new Set([...control.choices, ...chosen])];

  function toggle(word: string): void {
    if (control.many) choose(words.filter((other) => chosen.includes(other) !== (other === word)));
    else choose(isOwn && chosen.includes(word) ? null : word);
  }

  return (
    <div class="toggles" role="group" {...labelling} aria-invalid={undefined}>
      {words.map((word) => (
        <button
          key={word}
          type="button"
          class={classes("toggle", !isOwn && "inherited")}
          aria-pressed={chosen.includes(word)}
          onClick={() => toggle(word)}
        >
          {control.many && <Icon name={chosen.includes(word) ? "check" : "plus"} />}
          {capitalised(word)}
        </button>
      ))}
    </div>
  );
}

export function Flag({ slot, labelling }: ControlProps): JSX.Element {
  const { value, choose } = useValue(slot);
  const isOnByDefault = textOf(fallbackOf(slot)) === "true";

  return (
    <input
      type="checkbox"
      class="flag"
      {...labelling}
      checked={typeof value === "boolean" ? value : isOnByDefault}
      onChange={({ currentTarget: { checked } }) =>
        choose(checked === isOnByDefault ? null : checked)
      }
    />
  );
}
