import type { JSX } from "preact";
import { focusByArrow } from "./arrows";
import { Icon, type IconName } from "./Icon";

export interface Tab<Id> {
  id: Id;
  label: string;
  icon?: IconName;
}

interface Props<Id> {
  label: string;
  tabs: Tab<Id>[];
  selected: Id;
  onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>(props: Props<Id>): JSX.Element {
  const { label, tabs, selected, onSelect } = props;

  return (
    <div
      class="tabs"
      role="tablist"
      aria-label={label}
      onKeyDown={(event) => {
        const buttons = [...event.currentTarget.querySelectorAll("button")];
        focusByArrow(event, buttons, "horizontal")?.click();
      }}
    >
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-selected={tab.id === selected}
          tabIndex={tab.id === selected ? 0 : -1}
          onClick={() => {
            onSelect(tab.id);
          }}
        >
          {tab.icon && <Icon name={tab.icon} />}
          {tab.label}
        </button>
      ))}
    </div>
  );
}
