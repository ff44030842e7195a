import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../compiler/messages";
import { focusByArrow } from "../../ui/arrows";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { faultsByPart, gravest } from "../faults/faults";
import { partAt } from "../state/parts";
import { isSame, keyOf } from "../state/places";
import { useDesk } from "../state/Desk";
import { AddMenu } from "./AddMenu";
import { Group } from "./Group";
import { groupsOf } from "./groups";
import { OutlineRow } from "./OutlineRow";
import { deletePart, move } from "./partActions";
import "./outline.css";

interface Props {
  onBrowse: () => void;
  onImport?: () => void;
}

export function Outline({ onBrowse, onImport }: Props): JSX.Element {
  const desk = useDesk();
  const [search, setSearch] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);

  const selected = desk.selected.value;
  const faults = faultsByPart(desk.report.value.faults);
  const groups = groupsOf(desk, search);
  const places = groups.flatMap((group) => group.rows.map((row) => row.place));

  // A move or a deletion redraws the rows, and the focus stays with the selection.
  hadFocus.current = list.current?.contains(document.activeElement) ?? false;
  const shown = desk.shown.value?.place;
  useLayoutEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current='true']");
    row?.scrollIntoView({ block: "nearest" });
    if (hadFocus.current && !desk.wantedField.peek()) row?.focus();
  }, [shown]);

  function rows(): HTMLElement[] {
    return [...(list.current?.querySelectorAll<HTMLElement>(".outline-row") ?? [])];
  }

  function onRowKey(event: KeyboardEvent): void {
    if (!(event.target instanceof HTMLElement) || !event.target.matches(".outline-row")) return;

    const { part, previous, next } = partAt(desk, selected);
    const isSelected = event.target.dataset.key === keyOf(selected);
    if (event.altKey && ["ArrowUp", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      if (part && isSelected) move(desk, part, event.key === "ArrowUp" ? previous : next);
    } else if (event.key === "Delete") {
      if (isSelected) deletePart(desk, selected);
    } else {
      const key = focusByArrow(event, rows(), "vertical")?.dataset.key;
      const place = places.find((place) => keyOf(place) === key);
      if (place) desk.select(place);
    }
  }

  function onSearchKey(event: KeyboardEvent): void {
    const first: Place | undefined = places[0];
    if (!first || !["Enter", "ArrowDown"].includes(event.key)) return;

    event.preventDefault();
    rows()[0]?.focus();
    if (event.key === "Enter") desk.open(first);
    else desk.select(first);
  }

  // One row is a tab stop, and the arrow keys reach the others.
  const stop = places.find((place) => isSame(place, selected)) ?? places[0];
  const [selectedKey, stopKey] = [keyOf(selected), stop && keyOf(stop)];

  return (
    <nav class="pane outline" aria-label="Outline">
      <div class="pane-bar row">
        <label class="input search row">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the book"
            placeholder="Search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={onSearchKey}
          />
        </label>
        <AddMenu onImport={onImport} />
      </div>
      <div ref={list} class="outline-list" onKeyDown={onRowKey}>
        {groups.map((group) => (
          <Group key={group.title} group={group} isSearched={search !== ""}>
            {group.rows.map(({ place, name, gmOnly }) => {
              const key = keyOf(place);
              return (
                <OutlineRow
                  key={key}
                  placeKey={key}
                  name={name}
                  icon={group.icon}
                  gmOnly={gmOnly}
                  tone={gravest(faults.get(key) ?? [])}
                  isSelected={key === selectedKey}
                  isTabStop={key === stopKey}
                />
              );
            })}
          </Group>
        ))}
        {groups.length === 0 && <p class="outline-empty muted">Nothing here has that name.</p>}
      </div>
      <div class="outline-foot">
        <Button variant="quiet" icon="shelf" onClick={onBrowse}>
          Browse the SRD
        </Button>
      </div>
    </nav>
  );
}
