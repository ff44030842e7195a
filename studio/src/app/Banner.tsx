import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../ui/Icon";

interface Props {
  tone: "warning" | "error";
  actions: ComponentChildren;
  children: ComponentChildren;
}

/** A message across the whole window, about the safety of the author's work. */
export function Banner({ tone, actions, children }: Props): JSX.Element {
  return (
    <div class={`banner ${tone}`} role="alert">
      <Icon name={tone} />
      <p>{children}</p>
      <div class="row">{actions}</div>
    </div>
  );
}
