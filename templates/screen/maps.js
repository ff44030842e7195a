// A map fits the screen, until it is enlarged so that a finger can tell its hexes apart.
import { say } from "./data.js";
import { all, make, on } from "./dom.js";

const FINGER_PX = 44;

export function startMaps() {
  for (const map of all(".map:has(.spot), .map.page")) {
    const attributes = { type: "button", class: "control enlarge", "aria-pressed": "false" };
    map.before(make("button", attributes, say("enlarge_map")));
    map.tabIndex = 0;
  }

  on("click", ".enlarge", (enlarger) => {
    const map = enlarger.nextElementSibling;
    const drawing = map?.firstElementChild;
    if (!map || !(drawing instanceof HTMLElement)) return;

    const isEnlarged = map.classList.toggle("enlarged");
    enlarger.ariaPressed = String(isEnlarged);
    const spot = map.querySelector(".spot")?.getBoundingClientRect().width || FINGER_PX;
    drawing.style.width = isEnlarged ? `${100 * Math.max(2, FINGER_PX / spot)}%` : "";
    const start = getComputedStyle(map).direction === "rtl" ? -1 : 1;
    map.scrollLeft = (start * (map.scrollWidth - map.clientWidth)) / 2;
    map.scrollTop = (map.scrollHeight - map.clientHeight) / 2;
  });
}
