// Runs the compiler, one request at a time. `Lane` is the other end.
import { Compiler, initSync } from "../../generated/eemc_studio.js";

export type ToWorker = { module: WebAssembly.Module } | { requests: string[] };
export type FromWorker = { answer: string } | { crash: string };

let compiler: Compiler | undefined;

// A panic reaches JavaScript as "unreachable". Its cause is logged just before.
let panic: string | undefined;
const logError = console.error.bind(console);
console.error = (...parts: unknown[]): void => {
  panic = parts.join(" ");
  logError(...parts);
};

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
      compiler = new Compiler();
    } else {
      reply({ answer: answerLast(data.requests) });
    }
  } catch (error) {
    reply({ crash: panic ?? String(error) });
  }
};

/** The requests before the last one prepare for it, so a refusal of theirs is its answer too. */
function answerLast(requests: string[]): string {
  if (!compiler) throw new Error("the compiler did not start");

  let answer = "";
  for (const request of requests) {
    answer = compiler.answer(request);
    if (answer.startsWith('{"refused"')) break;
  }
  return answer;
}

function reply(message: FromWorker): void {
  self.postMessage(message);
}
