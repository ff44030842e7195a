import { signal } from "@preact/signals";

/** The time, to the nearest half minute, for words such as "5 minutes ago". */
export const now = signal(Date.now());

setInterval(() => (now.value = Date.now()), 30_000);
