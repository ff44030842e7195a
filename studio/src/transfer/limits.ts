// What the Studio takes in from a zip, a folder or a choice of files.

export const MOST_BYTES = 200 * 2 ** 20;
export const MOST_FILES = 10_000;

/** A file that has been seen, but not read. */
export interface Offered {
  path: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

export function checkLimits(what: string, files: { size: number }[]): void {
  if (files.length > MOST_FILES) {
    throw new Error(`${what} holds more than ${MOST_FILES.toLocaleString("en")} files.`);
  }

  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > MOST_BYTES) {
    const [size, most] = [bytes, MOST_BYTES].map((count) => Math.ceil(count / 2 ** 20));
    throw new Error(
      `${what} comes to ${String(size)} MiB, and a pack may have ${String(most)} MiB.`,
    );
  }
}

/**
 * Hidden files, the command line's output and other programs' leavings are no part of a pack.
 * A folder's path ends in `/`.
 */
export function belongsToPack(path: string): boolean {
  return !/(^|\/)(\.|node_modules\/|__MACOSX\/)|^build\/|\.crswap$/.test(path);
}
