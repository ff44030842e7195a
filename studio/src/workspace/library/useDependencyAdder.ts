import { useState } from "preact/hooks";
import { messageOf } from "../../compiler/errors";
import { useDesk } from "../state/Desk";

interface Adder {
  outcome?: { tone: "good" | "error"; message: string };
  addDependency: (file: File) => void;
}

/** Makes the pack build on a data pack, and tells how that went. */
export function useDependencyAdder(): Adder {
  const { compiler, description } = useDesk();
  const [outcome, setOutcome] = useState<Adder["outcome"]>();

  async function add(file: File): Promise<void> {
    try {
      if (file.size > description.mostTextBytes)
        throw new Error("It is too large for a data pack.");
      const change = { type: "addDependency", json: await file.text() } as const;
      await compiler.edit(change, { label: `Build on ${file.name}` });
      const message = `Your pack builds on ${file.name}, and can name its entries as it does the SRD's.`;
      setOutcome({ tone: "good", message });
    } catch (error) {
      setOutcome({ tone: "error", message: `${file.name} was not added. ${messageOf(error)}` });
    }
  }

  return { outcome, addDependency: (file) => void add(file) };
}
