import { signal } from "@preact/signals";
import { STORAGE_NAME } from "../storage/database";
import type { MenuItem } from "../ui/Menu";

const KEY = `${STORAGE_NAME}:theme`;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(prefersDark.matches);

/** Follows the system, unless the author has chosen otherwise. */
export function applyTheme(): void {
  prefersDark.onchange = applyTheme;
  try {
    show(localStorage.getItem(KEY));
  } catch {
    show(null);
  }
}

export function themeSwitch(): MenuItem & { icon: "sun" | "moon" } {
  if (isDark.value) return { label: "Light theme", icon: "sun", onSelect: () => choose("light") };
  return { label: "Dark theme", icon: "moon", onSelect: () => choose("dark") };
}

function choose(theme: "light" | "dark"): void {
  const isSystems = (theme === "dark") === prefersDark.matches;
  show(isSystems ? null : theme);
  try {
    if (isSystems) localStorage.removeItem(KEY);
    else localStorage.setItem(KEY, theme);
  } catch {
    // Without storage, the choice lasts as long as the tab.
  }
}

function show(theme: string | null): void {
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
  isDark.value = theme ? theme === "dark" : prefersDark.matches;
}
