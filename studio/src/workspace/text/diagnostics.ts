import { linter, lintGutter, type Diagnostic } from "@codemirror/lint";
import type { LSPClient } from "@codemirror/lsp-client";
import { StateEffect, type Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { OpenPack } from "../../pack/OpenPack";
import { applyEdit, offsetOf, uriOf, type Range, type WorkspaceEdit } from "./protocol";

interface Finding {
  range: Range;
  severity?: number;
  message: string;
}

interface Fix {
  title: string;
  diagnostics?: Finding[];
  edit: WorkspaceEdit;
}

/** Tells the editor that the pack has been checked again. */
export const rechecked = StateEffect.define();

/** Underlines the file's faults, and offers their fixes. */
export function diagnostics(pack: OpenPack, client: LSPClient, file: string): Extension {
  const textDocument = { uri: uriOf(file) };

  async function find({ state: { doc } }: EditorView): Promise<Diagnostic[]> {
    const files = pack.files.peek();
    const { items } = await client.request<object, { items: Finding[] }>(
      "textDocument/diagnostic",
      { textDocument },
    );
    if (items.length === 0) return [];

    const range = {
      start: { line: 0, character: 0 },
      end: { line: doc.lines - 1, character: doc.line(doc.lines).length },
    };
    const context = { diagnostics: [], only: ["quickfix"] };
    const fixes = await client.request<object, Fix[] | null>("textDocument/codeAction", {
      textDocument,
      range,
      context,
    });

    return items.map((finding) => ({
      from: offsetOf(doc, finding.range.start),
      to: offsetOf(doc, finding.range.end),
      severity: finding.severity === 1 ? "error" : "warning",
      message: finding.message,
      actions: (fixes ?? [])
        .filter((fix) => fix.diagnostics?.some((mended) => isSameFinding(mended, finding)))
        .map((fix) => ({
          name: fix.title,
          apply() {
            // Its positions are those of the files that it was made for.
            if (pack.files.peek() === files) applyEdit(pack, fix.edit, fix.title);
          },
        })),
    }));
  }

  return [
    lintGutter(),
    linter(find, {
      delay: 30,
      needsRefresh: ({ transactions }) =>
        transactions.some(({ effects }) => effects.some((it) => it.is(rechecked))),
    }),
  ];
}

function isSameFinding(left: Finding, right: Finding): boolean {
  const [one, other] = [left.range.start, right.range.start];
  return (
    left.message === right.message && one.line === other.line && one.character === other.character
  );
}
