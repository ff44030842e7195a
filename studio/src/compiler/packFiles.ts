// Between the page's files and the compiler's, which travel as JSON.
import { fromBytes, type Changes, type Content, type Files } from "../pack/files";
import type { Changed, PackFile } from "./messages";

export function toPackFile(path: string, content: Content): PackFile {
  if (typeof content === "string") return { path, text: content };
  return { path, base64: toBase64(content) };
}

export function contentOf(file: PackFile): Content {
  return "text" in file ? file.text : fromBytes(fromBase64(file.base64));
}

export function filesOf(files: PackFile[]): Files {
  return new Map(files.map((file) => [file.path, contentOf(file)]));
}

export function changesOf({ write, remove }: Changed): Changes {
  return {
    ...Object.fromEntries(remove.map((path) => [path, null])),
    ...Object.fromEntries(filesOf(write)),
  };
}

function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function toBase64(bytes: Uint8Array): string {
  const mostArguments = 0x8000;
  let binary = "";
  for (let start = 0; start < bytes.length; start += mostArguments) {
    binary += String.fromCharCode(...bytes.subarray(start, start + mostArguments));
  }
  return btoa(binary);
}
