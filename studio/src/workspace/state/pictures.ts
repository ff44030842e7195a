import type { Description } from "../../compiler/messages";
import { toPackFile } from "../../compiler/packFiles";
import { fromBytes, sameContent, toBytes, type Content } from "../../pack/files";
import { toast } from "../../ui/toast";
import type { Desk } from "./Desk";
import { folded } from "./matching";

const FOLDER = "art";

export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1).toLowerCase();
}

export function isPicture(description: Description, path: string): boolean {
  return description.pictureExtensions.includes(extensionOf(path));
}

/** For a file input's `accept`. */
export function pictureTypes(description: Description): string {
  return description.pictureExtensions.map((extension) => `.${extension}`).join(",");
}

/** Puts a picture in the pack and returns its path, or says why not. */
export async function addPicture(
  { pack, description }: Desk,
  file: File,
  mergeKey: string,
): Promise<string | undefined> {
  if (!isPicture(description, file.name)) {
    const types = description.pictureExtensions.join(", ");
    toast(`${file.name} is not a picture that a book can hold. Use one of: ${types}.`, {
      error: true,
    });
    return undefined;
  }
  if (file.size > description.mostPictureBytes) {
    const most = Math.floor(description.mostPictureBytes / 2 ** 20);
    toast(`${file.name} is too large. A picture may have up to ${most} MB.`, { error: true });
    return undefined;
  }

  const content = fromBytes(new Uint8Array(await file.arrayBuffer()));
  const words = folded(file.name.replace(/\.[^.]*$/, "")).match(/[\p{L}\p{N}]+/gu);
  const stem = `${FOLDER}/${words?.join("-") ?? "picture"}`;

  for (let number = 1; ; number++) {
    const path = `${stem}${number > 1 ? `-${number}` : ""}.${extensionOf(file.name)}`;
    const taken = pack.files.peek().get(path);
    if (taken === undefined || sameContent(taken, content)) {
      pack.change({ [path]: content }, { label: "Add a picture", mergeKey });
      return path;
    }
  }
}

/** A data URL, which unlike a blob's has no share in the Studio's origin: an SVG may hold scripts. */
export function pictureUrl(path: string, content: Content): string {
  const extension = extensionOf(path);
  const file = toPackFile(path, toBytes(content));
  const base64 = "base64" in file ? file.base64 : "";
  return `data:image/${extension === "svg" ? "svg+xml" : extension};base64,${base64}`;
}

/** The path of `target` as prose in the file `from` writes it. */
export function relativePath(from: string, target: string): string {
  return "../".repeat(from.split("/").length - 1) + target;
}
