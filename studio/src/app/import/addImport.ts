import { toast } from "../../ui/toast";
import { showPlace } from "../../workspace/showFault";
import type { PackSession } from "../PackSession";
import { counted } from "../../ui/words";

export type Addition =
  | { type: "entries"; toml: string; count: number }
  | { type: "chapter"; title: string; markdown: string };

export async function addImport(
  { pack, compiler }: PackSession,
  addition: Addition,
): Promise<void> {
  if (addition.type === "entries") {
    const entries = counted(addition.count, "entry", "entries");
    const change = { type: "addImported", toml: addition.toml } as const;
    const { select } = await compiler.edit(change, { label: `Import ${entries}` });
    if (select) showPlace(select);
    toast(`Imported ${entries}.`);
    return;
  }

  const { title, markdown } = addition;
  const options = { label: `Import ${title}`, mergeKey: `import ${title}` };
  const { select } = await compiler.edit({ type: "addChapter", title }, options);
  if (!select) throw new Error("The chapter could not be added.");
  pack.change({ [select.file]: markdown }, options);
  showPlace(select);
  toast(`Added the chapter ${title}.`);
}
