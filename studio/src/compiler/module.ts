import { fromBase64 } from "./packFiles";

let loading: Promise<WebAssembly.Module> | undefined;

/** The compiler's code, which the build puts at the end of the page. Every worker shares it. */
export function compilerModule(): Promise<WebAssembly.Module> {
  return (loading ??= load());
}

async function load(): Promise<WebAssembly.Module> {
  const holder = document.getElementById("compiler");
  if (!holder?.textContent) throw new Error("This copy of the Studio is incomplete.");
  const gzipped = new Response(fromBase64(holder.textContent));
  holder.remove();

  const code = gzipped.body?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(code, { headers }));
}
