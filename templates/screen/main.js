// Starts the rest. A theme's page may lack any part, and then only that part's features are missing.
import { startPickers } from "./adversary.js";
import { STYLES } from "./data.js";
import { startDock } from "./dock.js";
import { all, make, on, tappable } from "./dom.js";
import { startFilters } from "./filters.js";
import { startMaps } from "./maps.js";
import { startPeeking } from "./peek.js";
import { startRoller } from "./roller.js";
import { startTracker } from "./tracker.js";

// Before the theme's styles, which can then change these.
document.head.prepend(make("style", {}, STYLES));

// A theme's own search.js, which runs next, may search in its own way instead.
document.addEventListener("eemc-search", startFilters, { once: true });

// After any search has read the entries, so that it finds no words of the controls.
queueMicrotask(() => {
  if (!document.body) return;
  startDock();
  startTracker();
  startRoller();
  startPeeking();
  startPickers();
  startMaps();

  // A keyboard must be able to scroll what is too wide.
  for (const table of all(".scroll > table:not([class]):has(th:nth-child(4))")) {
    table.parentElement?.setAttribute("tabindex", "0");
  }
  all("[data-dice], [data-group], .note-mark:not(a *)").forEach(tappable);
  on("keydown", ":is(span, sup)[role=button]", (element, event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    element.click();
  });
});
