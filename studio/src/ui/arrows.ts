const steps = {
  horizontal: { ArrowLeft: -1, ArrowRight: 1 },
  vertical: { ArrowUp: -1, ArrowDown: 1 },
} satisfies Record<string, Record<string, number>>;

/** Moves the focus among `items` for an arrow key, Home or End, and returns the item reached. */
export function focusByArrow(
  event: KeyboardEvent,
  items: HTMLElement[],
  direction: keyof typeof steps,
): HTMLElement | undefined {
  const at = items.findIndex((item) => item === document.activeElement);
  const step = new Map(Object.entries(steps[direction])).get(event.key);

  let next: HTMLElement | undefined;
  if (step !== undefined) next = items.at((at + step) % items.length);
  if (event.key === "Home") next = items.at(0);
  if (event.key === "End") next = items.at(-1);

  if (next) {
    event.preventDefault();
    next.focus();
  }
  return next;
}
