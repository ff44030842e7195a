import { fromBytes, type Content, type Files } from "../pack/files";
import { belongsToPack, checkLimits, type Offered } from "./limits";

export interface Arranged {
  /** By their paths from the pack's folder. */
  files: Files;
  /** The pack's folder among the offered paths. It is empty, or ends in `/`. */
  root: string;
  /** The files and folders that are no part of the pack. */
  leftOut: string[];
}

/** Finds the pack among some files, however deep it lies, and reads it. */
export async function arrange(
  what: string,
  offered: Offered[],
  manifest: string,
): Promise<Arranged> {
  const visible = offered.filter(({ path }) => belongsToPack(`/${path}`));
  const root = rootOf(
    what,
    visible.map(({ path }) => path),
    manifest,
  );

  const wanted: Offered[] = [];
  const leftOut = new Set<string>();
  for (const file of offered) {
    const isInside = file.path.startsWith(root);
    const path = isInside ? file.path.slice(root.length) : file.path;
    if (isInside && belongsToPack(path)) wanted.push({ ...file, path });
    else if (!/__MACOSX\/|\.DS_Store$/.test(path)) leftOut.add(firstStrayPart(path));
  }
  checkLimits(what, wanted);

  const files = new Map<string, Content>();
  for (const { path, read } of wanted) files.set(path, fromBytes(await read()));
  return { files, root, leftOut: [...leftOut] };
}

/** The folder of the topmost manifest or, without any, the one folder that holds everything. */
function rootOf(what: string, paths: string[], manifest: string): string {
  const roots = paths
    .filter((path) => `/${path}`.endsWith(`/${manifest}`))
    .map((path) => path.slice(0, -manifest.length))
    .sort((left, right) => left.length - right.length);

  const [root] = roots;
  if (root === undefined) {
    const top = /^[^/]+\//.exec(paths[0] ?? "")?.[0] ?? "";
    return paths.every((path) => path.startsWith(top)) ? top : "";
  }

  const other = roots.find((path) => !path.startsWith(root));
  if (other !== undefined) {
    throw new Error(
      `${what} holds several packs, such as ${root} and ${other}. Open one at a time.`,
    );
  }
  return root;
}

/** So that a stray folder is named once, and not for each of its files. */
function firstStrayPart(path: string): string {
  let start = "";
  for (const part of path.split(/(?<=\/)/)) {
    start += part;
    if (!belongsToPack(start)) break;
  }
  return start;
}
