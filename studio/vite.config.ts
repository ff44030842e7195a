// Builds dist/eemc-studio.html. With `--mode development` it is bigger, and made sooner.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

export default defineConfig(({ mode }) => {
  const isRelease = mode === "production";
  return {
    plugins: [oneFile(isRelease)],
    publicDir: false,
    worker: { format: "iife", plugins: () => [withoutWasmUrl()] },
    build: {
      target: ["chrome123", "firefox128", "safari17.5"],
      minify: isRelease,
      assetsInlineLimit: () => true,
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  };
});

/** Moves the script, the styles and the compiler into the page. */
function oneFile(isRelease: boolean): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    generateBundle(_, bundle) {
      const parts = new Map<string, string>();
      for (const [name, output] of Object.entries(bundle)) {
        const extension = name.slice(name.lastIndexOf("."));
        if (parts.has(extension) || ![".html", ".js", ".css"].includes(extension)) {
          this.error(`${name} would be a second file. Import it with ?inline.`);
        }
        const source = output.type === "chunk" ? output.code : output.source;
        parts.set(extension, Buffer.from(source).toString());
        Reflect.deleteProperty(bundle, name);
      }

      // Either sequence would end or derail the element. In a string, both forms mean the same.
      const script = (parts.get(".js") ?? "")
        .replaceAll("__VITE_PRELOAD__", "void 0")
        .replace(/<(?=\/script|!--)/gi, "\\x3C")
        .replaceAll("\r\n", "\n");
      const wasm = readFileSync(new URL("generated/eemc_studio_bg.wasm", import.meta.url));
      const compiler = gzipSync(wasm, { level: isRelease ? 9 : 1 }).toString("base64");

      const source = (parts.get(".html") ?? "")
        .replace(/\s*<(script type="module".*<\/script|link rel="stylesheet".*)>/g, "")
        .replace("<!-- policy -->", () => policy(script))
        .replace("<!-- bundle -->", () =>
          [
            `<style>${parts.get(".css") ?? ""}</style>`,
            `<script type="module">${script}</script>`,
            `<script type="application/gzip" id="compiler">${compiler}</script>`,
          ].join("\n"),
        );
      this.emitFile({ type: "asset", fileName: "eemc-studio.html", source });
    },
  };
}

/** No network, and no script but the Studio's own. Previews and workers inherit it. */
function policy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  const rules = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data: blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}" />`;
}

/** wasm-bindgen names its file as a default, for which Vite would carry a second copy. */
function withoutWasmUrl(): Plugin {
  return {
    name: "without-wasm-url",
    enforce: "pre",
    transform: (code) => code.replace(/new URL\('\w+_bg\.wasm', import\.meta\.url\)/, "undefined"),
  };
}
