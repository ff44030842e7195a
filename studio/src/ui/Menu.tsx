import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { focusByArrow } from "./arrows";
import { Button, IconButton, type ButtonProps } from "./Button";
import { classes } from "./classes";
import { Icon, type IconName } from "./Icon";
import { placeBeside } from "./place";

export interface MenuItem {
  label: string;
  /** A second line, in smaller type. */
  detail?: string;
  icon?: IconName;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
}

export type MenuItems = (MenuItem | "separator")[];

interface Props extends ButtonProps {
  label: string;
  items: MenuItems;
}

/** A button that opens a menu. Without children, it shows only its icon. */
export function Menu({ label, items, children, ...button }: Props): JSX.Element {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const trigger: ButtonProps = {
    ...button,
    "aria-haspopup": "menu",
    "aria-expanded": anchor !== undefined,
    onClick: (event) => {
      setAnchor(anchor ? undefined : event.currentTarget);
    },
  };

  return (
    <>
      {children ? (
        <Button {...trigger}>{children}</Button>
      ) : (
        <IconButton {...trigger} icon={button.icon ?? "more"} label={label} />
      )}
      {anchor && (
        <Popup
          label={label}
          items={items}
          anchor={anchor}
          onClose={() => {
            setAnchor(undefined);
          }}
        />
      )}
    </>
  );
}

interface PopupProps {
  label: string;
  items: MenuItems;
  anchor: HTMLElement;
  onClose: () => void;
}

function Popup({ label, items, anchor, onClose }: PopupProps): JSX.Element {
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const menu = element.current;
    if (!menu) return;

    // A menu that opens from the dark top bar still takes the page's theme.
    menu.style.colorScheme = getComputedStyle(document.documentElement).colorScheme;
    menu.showPopover();
    placeBeside(menu, anchor);
    enabledItems(menu)[0]?.focus();
  }, [anchor]);

  useLayoutEffect(() => {
    function closeIfOutside(event: PointerEvent): void {
      const isInside = event.composedPath().some((at) => at === anchor || at === element.current);
      if (!isInside) onClose();
    }

    window.addEventListener("pointerdown", closeIfOutside);
    window.addEventListener("blur", onClose);
    return () => {
      window.removeEventListener("pointerdown", closeIfOutside);
      window.removeEventListener("blur", onClose);
    };
  }, [anchor, onClose]);

  function leave(): void {
    anchor.focus();
    onClose();
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key === "Escape") event.preventDefault();
    if (event.key === "Escape" || event.key === "Tab") leave();
    else if (element.current) focusByArrow(event, enabledItems(element.current), "vertical");
  }

  return (
    <div
      ref={element}
      class="menu"
      popover="manual"
      role="menu"
      aria-label={label}
      onKeyDown={onKeyDown}
    >
      {items.map((item, index) =>
        item === "separator" ? (
          <hr key={index} />
        ) : (
          <button
            key={index}
            type="button"
            role="menuitem"
            class={classes("menu-item", item.danger && "error")}
            disabled={item.disabled}
            onClick={() => {
              leave();
              item.onSelect();
            }}
          >
            {item.icon && <Icon name={item.icon} />}
            <span>
              {item.label}
              {item.detail && <small>{item.detail}</small>}
            </span>
          </button>
        ),
      )}
    </div>
  );
}

function enabledItems(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>("button:enabled")];
}
