import type { JSX } from "preact";
import { Icon } from "../ui/Icon";

export function Brand(): JSX.Element {
  return (
    <span class="brand">
      <Icon name="die" />
      <span>
        eemc <em>Studio</em>
      </span>
    </span>
  );
}
