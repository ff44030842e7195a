// The only script that stands in the page as it is. It unpacks the others from the page's end, and
// so can import nothing.
declare global {
  /** The compiler's code, which every worker shares. */
  var compilerModule: Promise<WebAssembly.Module>;
}

window.addEventListener("error", (event) => explainFailure(event.error));
window.addEventListener("unhandledrejection", (event) => explainFailure(event.reason));

// The browser compiles on other threads, while this one gets on with the app.
globalThis.compilerModule = WebAssembly.compileStreaming(unpack("application/wasm"));
void start();

async function start(): Promise<void> {
  const style = document.createElement("style");
  const script = document.createElement("script");
  script.type = "module";
  [style.textContent, script.textContent] = await Promise.all([
    unpack("text/css").text(),
    unpack("text/javascript").text(),
  ]);
  document.head.append(style, script);
}

function unpack(type: string): Response {
  const holder = document.querySelector<HTMLElement>(`script[data-holds="${type}"]`);
  if (!holder) throw new Error("This copy of it is incomplete.");
  holder.remove();

  const bytes = fromBase85(holder.textContent).subarray(0, Number(holder.dataset.bytes));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

/** Undoes `toBase85` of vite.config.ts. */
function fromBase85(digits: string): Uint8Array<ArrayBuffer> {
  const words = new DataView(new ArrayBuffer(Math.ceil(digits.length / 5) * 4));
  for (let index = 0; index < digits.length / 5; index++) {
    let word = 0;
    for (let place = 0; place < 5; place++) {
      const code = digits.charCodeAt(index * 5 + place);
      word = word * 85 + (code === 126 ? 60 : code) - 40;
    }
    words.setUint32(index * 4, word);
  }
  return new Uint8Array(words.buffer);
}

/** Does nothing once the loading screen has gone. */
function explainFailure(error: unknown): void {
  const message = document.createElement("p");
  message.role = "alert";
  message.textContent =
    "The Studio could not start. It needs a current Chrome, Edge, Firefox or Safari, and the " +
    `whole of its file. Your packs are untouched. (${String(error)})`;
  document.querySelector("#loading progress")?.replaceWith(message);
}

export {};
