import { changesOf } from "../../compiler/packFiles";
import { toast } from "../../ui/toast";
import type { PackSession } from "../PackSession";
import { counted } from "../../ui/words";

export type Addition =
  | { type: "entries"; toml: string; count: number }
  | { type: "chapter"; title: string; markdown: string };

export async function addImport({ pack, compiler }: PackSession, addition: Addition): Promise<void> {
  if (addition.type === "entries") {
    const entries = counted(addition.count, "entry", "entries");
    await compiler.edit({ type: "addImported", toml: addition.toml }, { label: `Import ${entries}` });
    toast(`Imported ${entries}.`);
    return;
  }

  const { title, markdown } = addition;
  const options = { label: `Import ${title}`, mergeKey: `import ${title}` };
  const changed = await compiler.edit({ type: "addChapter", title }, options);
  const file = Object.keys(changesOf(changed)).find((path) => path.endsWith(".md"));
  if (file === undefined) throw new Error("The chapter could not be added.");
  pack.change({ [file]: markdown }, options);
  toast(`Added the chapter ${title}.`);
}
