export const ARROWS: Record<string, { across: number; down: number } | undefined> = {
  ArrowLeft: { across: -1, down: 0 },
  ArrowRight: { across: 1, down: 0 },
  ArrowUp: { across: 0, down: -1 },
  ArrowDown: { across: 0, down: 1 },
};

/** Holds a number between 0 and `most`. */
export function clamped(value: number, most: number): number {
  return Math.max(0, Math.min(most, value));
}
