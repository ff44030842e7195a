// Shows what a link or a level tag is about, without leaving the page. A finger's tap opens it, as
// does a mouse that rests there. A mouse's click on a link still follows it.
import { statBlockFor } from "./adversary.js";
import { adversaryOf, say } from "./data.js";
import { clamp } from "./dice.js";
import { closeButton, closePanel, dock, makePanel, openPanel } from "./dock.js";
import { anchorOf, byId, hasModifier, isNarrow, make, on } from "./dom.js";
import { excerptOf, footnoteOf } from "./excerpt.js";
import { foldTracker } from "./tracker.js";

const PEEKED = "[data-group], .note-mark, :is(main, #dock) a[href^='#']:not(.leaves, .hit > a)";
const REST_MS = 250;

const peek = makePanel("peek");
/** Whether it stays when the mouse moves away. */
let isPinned = false;
let hoverTimer = 0;
let wasTouched = false;

export function startPeeking() {
  dock.prepend(peek);
  peek.addEventListener("close", () => {
    clearTimeout(hoverTimer);
    isPinned = false;
    peek.replaceChildren();
  });
  document.addEventListener("pointerdown", (event) => {
    wasTouched = event.pointerType !== "mouse";
    if (event.target instanceof Node && peek.contains(event.target)) isPinned = true;
  });
  document.addEventListener("keydown", () => (wasTouched = false));

  // Before any other listener, as those take a click on a link for leaving.
  on("click", "body *", onPeekClick, { capture: true });
  on("pointerover", "body *", (element, event) => {
    if (event.pointerType !== "mouse" || isPinned || isNarrow()) return;

    clearTimeout(hoverTimer);
    if (peek.contains(element)) return;
    const source = element.closest(PEEKED);
    // The look says more than the browser's tip, which would cover it.
    source?.removeAttribute("title");
    if (source) hoverTimer = setTimeout(() => showPeek(source, false), REST_MS);
    else if (!peek.hidden) hoverTimer = setTimeout(() => closePanel(peek), REST_MS);
  });
}

/** @param {HTMLElement} element @param {MouseEvent} event */
function onPeekClick(element, event) {
  clearTimeout(hoverTimer);
  const source = hasModifier(event) ? null : element.closest(PEEKED);
  const staysHere = wasTouched || isNarrow() || source?.matches(":not(a), #dock *");
  if (source && staysHere && showPeek(source, true)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!peek.hidden && (element.closest(".leaves") || !dock.contains(element))) {
    closePanel(peek);
  }
}

/** Says whether there was anything to show. @param {Element} source @param {boolean} pins */
function showPeek(source, pins) {
  const tag = source.getAttribute("data-group");
  const group = tag ? JSON.parse(tag) : unprintedAdversary(anchorOf(source));
  const anchor = group ? adversaryOf(group[0]) && group[0] : anchorOf(source);
  const content = group ? statBlockFor(group) : anchor ? excerptOf(anchor) : footnoteOf(source);
  if (!content || !source.isConnected) return false;

  const place = peek.contains(source) ? null : source.getBoundingClientRect();
  const go = byId(anchor) && make("a", { href: `#${anchor}`, class: "leaves" }, say("go_to_link"));
  const name = content.querySelector("h2, h3, h4, b, strong")?.textContent ?? source.textContent;
  openPanel(peek, name || anchor, { takesFocus: pins });
  peek.replaceChildren(make("div", { class: "bar" }, go, closeButton(peek)), content);
  if (pins) peek.focus({ preventScroll: true });
  peek.scrollTop = 0;
  isPinned = pins;
  foldTracker();
  if (place) placePeek(place);
  return true;
}

/** Its picker reads better than its line of numbers. @param {string} anchor */
function unprintedAdversary(anchor) {
  const adversary = adversaryOf(anchor);
  if (!adversary?.classes.length || !byId(anchor)?.matches("li")) return null;
  return [anchor, [1, []], adversary.levels[0], adversary.classes[0]];
}

/** On a wide screen it floats on whichever side of the link has more room. @param {DOMRect} link */
function placePeek(link) {
  const GAP = 8;
  const below = innerHeight - link.bottom;
  const isBelow = below >= Math.min(link.top, peek.scrollHeight + 2 * GAP);
  const most = document.documentElement.clientWidth - peek.offsetWidth - GAP;
  const sides = {
    "--left": `${clamp(link.left - 3 * GAP, GAP, most)}px`,
    "--top": isBelow ? `${link.bottom + GAP}px` : "auto",
    "--bottom": isBelow ? "auto" : `${innerHeight - link.top + GAP}px`,
    "--room": `${(isBelow ? below : link.top) - 2 * GAP}px`,
  };
  for (const [name, value] of Object.entries(sides)) peek.style.setProperty(name, value);
}
