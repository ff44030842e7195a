// What an author does in the workspace.
import type { Locator } from "@playwright/test";
import { expect, type Studio } from "../studio";

/** Waits until the form, the outline and the faults show every edit. */
export async function settled({ page }: Studio): Promise<void> {
  await expect(page.locator(".editor")).toHaveAttribute("aria-busy", "false");
}

export async function open(studio: Studio, name: string): Promise<void> {
  await studio.row(name).click();
  await settled(studio);
}

export async function choose(studio: Studio, menu: string, item: string | RegExp): Promise<void> {
  await settled(studio);
  await studio.button(menu).click();
  await studio.page.getByRole("menuitem", { name: item }).click();
}

/** Adds an entry, and types over the name that it comes with. */
export async function add(studio: Studio, kind: string, name: string): Promise<void> {
  await choose(studio, "Add", new RegExp(`^${kind}`));
  await expect(studio.field("Name")).toHaveValue(/^New /);
  await expect(studio.field("Name")).toBeFocused();
  await studio.page.keyboard.type(name);
  await expect(studio.row(name)).toBeVisible();
}

export function tab({ page }: Studio, name: string): Locator {
  return page.getByRole("tab", { name, exact: true });
}

export function option({ page }: Studio, name: string): Locator {
  return page.getByRole("option", { name: new RegExp(`^${name}`) }).first();
}

export function picker({ page }: Studio, name: string): Locator {
  return page.getByRole("combobox", { name, exact: true });
}

export function faultCount({ page }: Studio): Locator {
  return page.getByRole("region", { name: "Faults" }).getByRole("button").first();
}

export function outlineOf({ page }: Studio, heading: string): Locator {
  return page.getByRole("list", { name: heading, exact: true }).locator(".outline-row");
}

export async function source(studio: Studio, path: string): Promise<string> {
  await settled(studio);
  return (await studio.text(path)) ?? "";
}

interface Payload {
  text?: string;
  file?: { name: string; bytes: number[] };
}

/** Pastes or drops text or a file on an element. */
export async function give(
  target: Locator,
  how: "paste" | "drop",
  payload: Payload,
): Promise<void> {
  await target.evaluate(
    (element, { how, text, file }) => {
      const data = new DataTransfer();
      if (text) data.setData("text/plain", text);
      if (file) data.items.add(new File([new Uint8Array(file.bytes)], file.name));

      const { right, bottom } = element.getBoundingClientRect();
      const common = { bubbles: true, cancelable: true };
      element.dispatchEvent(
        how === "paste"
          ? new ClipboardEvent(how, { ...common, clipboardData: data })
          : new DragEvent(how, {
              ...common,
              dataTransfer: data,
              clientX: right - 9,
              clientY: bottom - 9,
            }),
      );
    },
    { how, ...payload },
  );
}
