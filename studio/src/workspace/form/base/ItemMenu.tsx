import type { JSX } from "preact";
import type { Place } from "../../../compiler/messages";
import { Menu, type MenuItems } from "../../../ui/Menu";
import { rearrange, remove } from "../../state/actions";
import { inside } from "../../state/places";
import { useDesk } from "../../state/Desk";

interface Props {
  list: Place;
  index: number;
  count: number;
  name: string;
  first?: MenuItems;
}

/** What can be done to an item of a list. */
export function ItemMenu({ list, index, count, name, first = [] }: Props): JSX.Element {
  const desk = useDesk();
  const place = inside(list, index);

  function moveTo(to: number): void {
    rearrange(desk, `Move ${name}`, { type: "move", place, to: inside(list, to) }, () =>
      desk.openField(inside(list, to)),
    );
  }

  const items: MenuItems = [
    ...first,
    {
      label: "Duplicate",
      icon: "copy",
      onSelect: () => rearrange(desk, `Duplicate ${name}`, { type: "duplicate", place }),
    },
    { label: "Move up", icon: "up", disabled: index === 0, onSelect: () => moveTo(index - 1) },
    {
      label: "Move down",
      icon: "down",
      disabled: index >= count - 1,
      onSelect: () => moveTo(index + 1),
    },
    "separator",
    { label: "Delete", icon: "trash", danger: true, onSelect: () => remove(desk, place, name) },
  ];

  return <Menu small class="item-menu" label={`Actions for ${name}`} items={items} />;
}
