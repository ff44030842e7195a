const gap = 4;
const margin = 8;

/** Puts a fixed popup under its anchor, or over it if that has more room, and within the window. */
export function placeBeside(popup: HTMLElement, anchor: Element): void {
  const box = anchor.getBoundingClientRect();
  const below = window.innerHeight - box.bottom - gap - margin;
  const above = box.top - gap - margin;
  const goesUp = popup.scrollHeight > below && above > below;

  popup.style.maxHeight = `${String(goesUp ? above : below)}px`;
  const top = goesUp ? box.top - gap - popup.offsetHeight : box.bottom + gap;
  const left = Math.min(box.left, window.innerWidth - popup.offsetWidth - margin);
  popup.style.top = `${String(top)}px`;
  popup.style.left = `${String(Math.max(margin, left))}px`;
}
