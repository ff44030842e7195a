// The panels at the foot of the screen, which never move the page under them.
import { say } from "./data.js";
import { button, make } from "./dom.js";

export const dock = make("div", { id: "dock" });

/** Where the focus goes back to when a panel closes. @type {Map<HTMLElement, Element | null>} */
const openers = new Map();

export function startDock() {
  document.body.append(dock);
  // The page's last lines must be able to scroll clear of it.
  const clearance = make("div", { id: "dock-clearance" });
  dock.before(clearance);
  new ResizeObserver(() => (clearance.style.height = `${dock.offsetHeight}px`)).observe(dock);

  document.addEventListener("keydown", (event) => {
    const latest = Array.from(openers.keys()).pop();
    if (event.key === "Escape" && latest) closePanel(latest);
  });
}

/** @param {string} id */
export function makePanel(id) {
  return make("div", { id, class: "panel", role: "dialog", tabindex: -1, hidden: "" });
}

/** @param {HTMLElement} panel */
export function closeButton(panel) {
  return button("×", () => closePanel(panel), say("close"));
}

/** @param {HTMLElement} panel @param {string} name @param {{takesFocus: boolean}} options */
export function openPanel(panel, name, { takesFocus }) {
  const hasFocus = panel.contains(document.activeElement);
  const opener = hasFocus ? (openers.get(panel) ?? null) : document.activeElement;
  openers.delete(panel);
  openers.set(panel, opener);

  panel.ariaLabel = name;
  panel.hidden = false;
  if (takesFocus && !hasFocus) panel.focus({ preventScroll: true });
}

/** @param {HTMLElement} panel */
export function closePanel(panel) {
  const opener = openers.get(panel);
  if (opener instanceof HTMLElement && panel.contains(document.activeElement)) {
    opener.focus({ preventScroll: true });
  }
  openers.delete(panel);
  panel.hidden = true;
  panel.dispatchEvent(new Event("close"));
}

/** Makes way for the tracker. */
export function closePanels() {
  for (const panel of Array.from(openers.keys()).reverse()) closePanel(panel);
}
