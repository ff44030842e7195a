import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import {
  hoverTooltips,
  LSPClient,
  serverCompletionSource,
  type Transport,
} from "@codemirror/lsp-client";
import type { Compiler } from "../../compiler/Compiler";
import { messageOf } from "../../compiler/errors";
import type { JsonValue } from "../../compiler/messages";
import { invitesCompletion } from "../state/matching";
import { ROOT } from "./protocol";
import { sanitize } from "./sanitize";

/** Longer than the compiler's own patience, so that its failure is the one that is told. */
const TIMEOUT_MS = 60_000;
const INTERNAL_ERROR = -32603;

export function languageClient(compiler: Compiler): LSPClient {
  return new LSPClient({
    rootUri: ROOT,
    timeout: TIMEOUT_MS,
    sanitizeHTML: sanitize,
    extensions: [autocompletion({ override: [completions] }), hoverTooltips()],
  }).connect(transportTo(compiler));
}

async function completions(context: CompletionContext): Promise<CompletionResult | null> {
  const result = await serverCompletionSource(context);
  if (!result?.options.length) return null;

  const { state, pos, explicit } = context;
  const before = state.sliceDoc(result.from - 1, result.from);
  return explicit || invitesCompletion(before, state.sliceDoc(result.from, pos)) ? result : null;
}

function transportTo(compiler: Compiler): Transport {
  const handlers = new Set<(message: string) => void>();

  async function answers(message: Record<string, JsonValue>): Promise<unknown[]> {
    // The compiler has the pack's files already, and so needs none of the notifications.
    if (message.id === undefined) return [];
    try {
      return await compiler.ask({ type: "languageServer", message });
    } catch (error) {
      const failure = { code: INTERNAL_ERROR, message: messageOf(error) };
      return [{ jsonrpc: "2.0", id: message.id, error: failure }];
    }
  }

  return {
    send(text) {
      void answers(JSON.parse(text) as Record<string, JsonValue>).then((messages) => {
        for (const message of messages) {
          for (const handler of handlers) handler(JSON.stringify(message));
        }
      });
    },
    subscribe: (handler) => handlers.add(handler),
    unsubscribe: (handler) => handlers.delete(handler),
  };
}
