// Finding, making and listening to elements.

/** @typedef {Node | string | null | undefined | false} Child */

/** What a tap is for, where it lands on one of these. */
export const CONTROLS = "a, button, input, select, label, summary, [data-dice], [data-group]";
export const HEADINGS = "h1, h2, h3, h4, h5, h6";

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement[]} */
export function all(selector, root = document) {
  return Array.from(root.querySelectorAll(selector));
}

/** @param {string} id */
export function byId(id) {
  return document.getElementById(id);
}

/** The id that a link within the page names. @param {Element} link */
export function anchorOf(link) {
  return link.getAttribute("href")?.slice(1) ?? "";
}

export function isNarrow() {
  return matchMedia("(max-width: 52rem)").matches;
}

/**
 * Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} action
 * @param {string} [name] What it is called, if its text is only a sign.
 */
export function button(text, action, name) {
  const element = make("button", { type: "button", class: "control" }, text);
  if (name) element.ariaLabel = element.title = name;
  element.addEventListener("click", action);
  return element;
}

/** A copy that can be shown beside the original. @param {Element} element */
export function copyOf(element) {
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  for (const part of [copy, ...all("[id]", copy)]) part.removeAttribute("id");
  for (const row of all(".rolled", copy)) row.classList.remove("rolled");
  copy.classList.remove("story");
  copy.hidden = false;
  return copy;
}

/** Lets a keyboard and a screen reader use it as a button. @param {HTMLElement} element */
export function tappable(element) {
  element.role = "button";
  element.tabIndex = 0;
  return element;
}

/**
 * Listens on the whole page, so that copies behave as their originals do.
 * @template {keyof DocumentEventMap} Type
 * @param {Type} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[Type]) => void} handler
 */
export function on(type, selector, handler, options = { capture: false }) {
  /** @param {DocumentEventMap[Type]} event */
  const listener = (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement) handler(element, event);
  };
  document.addEventListener(type, listener, options);
}

/** Whether the reader asks for another tab or window. @param {MouseEvent} event */
export function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}
