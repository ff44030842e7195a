import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { addEntry } from "../state/actions";
import { useDesk } from "../state/Desk";
import type { OutlineGroup } from "./groups";

interface Props {
  group: OutlineGroup;
  isSearched: boolean;
  children: ComponentChildren;
}

/** A heading of the outline, which folds its rows away. */
export function Group({ group, isSearched, children }: Props): JSX.Element {
  const desk = useDesk();
  const { title, kind, rows, startsFolded } = group;
  const [isFolded, setFolded] = useState(startsFolded);
  const isOpen = isSearched || !isFolded;

  return (
    <>
      {title && (
        <div class="outline-heading row">
          <button
            type="button"
            class="eyebrow row grow"
            aria-expanded={isOpen}
            onClick={() => setFolded(isOpen)}
          >
            <Icon name="chevron" />
            {title} <span class="outline-count">{rows.length}</span>
          </button>
          {kind && (
            <IconButton
              small
              icon="plus"
              label={`Add ${kind.form.noun}`}
              tabIndex={-1}
              onClick={() => addEntry(desk, kind)}
            />
          )}
        </div>
      )}
      {isOpen && <ul aria-label={title || undefined}>{children}</ul>}
    </>
  );
}
