import type { ComponentProps, JSX } from "preact";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "icon" | "ref"> {
  variant?: "plain" | "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  class?: string;
}

export function Button(props: ButtonProps): JSX.Element {
  const { variant, small, icon, class: extra, children, ...rest } = props;

  return (
    <button type="button" class={classes("button", variant, small && "small", extra)} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A button that shows only its icon. The label is its tooltip, and what a screen reader says. */
export function IconButton(props: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  const { label, class: extra, ...rest } = props;

  return (
    <Button
      variant="quiet"
      class={classes("icon-only", extra)}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
