import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { classes } from "../../ui/classes";
import { Icon, type IconName } from "../../ui/Icon";
import { Menu } from "../../ui/Menu";
import { TONE_WORDS, type Tone } from "../faults/faults";
import { partAt } from "../state/parts";
import { placeOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { actionsFor, move } from "./partActions";

/** Plain values, so that of a thousand rows only those that change are drawn again. */
interface Props {
  placeKey: string;
  name: string;
  icon?: IconName;
  gmOnly?: boolean;
  tone?: Tone;
  isSelected: boolean;
  isTabStop: boolean;
}

const DRAGGED = "application/x-eemc-part";

export function OutlineRow({
  placeKey,
  name,
  icon,
  gmOnly,
  tone,
  isSelected,
  isTabStop,
}: Props): JSX.Element {
  const desk = useDesk();
  const isDropTarget = useSignal(false);
  const place = placeOf(placeKey);
  const actions = isSelected ? actionsFor(desk, place) : [];

  // Only the type of what is dragged can be read before the drop, so it names the kind.
  const dragType = `${DRAGGED}-${place.path[0] ?? ""}`;

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes(dragType)) return;
    event.preventDefault();
    isDropTarget.value = true;
  }

  function onDrop(event: DragEvent): void {
    isDropTarget.value = false;
    const key = event.dataTransfer?.getData(dragType);
    if (!key || key === placeKey) return;

    event.preventDefault();
    const { part } = partAt(desk, placeOf(key));
    if (part) move(desk, part, partAt(desk, place).part);
  }

  return (
    <li
      class={classes(isSelected && "selected", isDropTarget.value && "drop-target")}
      draggable
      onDragStart={(event) => event.dataTransfer?.setData(dragType, placeKey)}
      onDragOver={onDragOver}
      onDragLeave={() => (isDropTarget.value = false)}
      onDrop={onDrop}
    >
      <button
        type="button"
        class="outline-row"
        data-key={placeKey}
        aria-current={isSelected}
        tabIndex={isTabStop ? 0 : -1}
        onClick={() => desk.open(place)}
      >
        {icon && <Icon name={icon} />}
        <span class="grow">{name}</span>
        {gmOnly && (
          <span
            class="outline-mark"
            role="img"
            aria-label="For the GM only"
            title="For the GM only"
          >
            <Icon name="lock" />
          </span>
        )}
        {tone && (
          <span class={`outline-mark ${tone}`} role="img" aria-label={TONE_WORDS[tone]}>
            <Icon name={tone} />
          </span>
        )}
      </button>
      {actions.length > 0 && <Menu small label={`Actions for ${name}`} items={actions} />}
    </li>
  );
}
