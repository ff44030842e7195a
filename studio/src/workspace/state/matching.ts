/** A text as searches see it: without capitals or accents. */
export function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The items whose label holds what was typed, with those that start with it first. */
export function matching<Item>(
  items: Item[],
  typed: string,
  label: (item: Item) => string,
): Item[] {
  const wanted = folded(typed.trim());
  const starting: Item[] = [];
  const holding: Item[] = [];
  for (const item of items) {
    const at = folded(label(item)).indexOf(wanted);
    if (at === 0) starting.push(item);
    if (at > 0) holding.push(item);
  }
  return [...starting, ...holding];
}
