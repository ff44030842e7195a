import type { ComponentChildren, JSX } from "preact";
import { classes } from "./classes";
import { Icon } from "./Icon";

const icons = { info: "info", good: "check", warning: "warning", error: "error" } as const;

interface Props {
  tone?: keyof typeof icons;
  children: ComponentChildren;
}

/** A message that stays in the page. */
export function Notice({ tone = "info", children }: Props): JSX.Element {
  return (
    <div class={classes("notice", tone)}>
      <Icon name={icons[tone]} />
      <div class="grow">{children}</div>
    </div>
  );
}

/** Shows that work is under way, and says which. */
export function Busy({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <span class="row muted" role="status">
      <span class="spinner" />
      {children}
    </span>
  );
}
