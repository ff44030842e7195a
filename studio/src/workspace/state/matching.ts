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

/**
 * Whether to offer completions unasked, given the text before them and what is typed of them.
 * After a bracket or a quote they are wanted at once. One capital may start any sentence.
 */
export function invitesCompletion(before: string, typed: string): boolean {
  return /["[]$/.test(before) || typed.length > 1;
}
