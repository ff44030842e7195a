// Builds dist/eemc-studio.html. With `--mode development` it is bigger, and made sooner.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, transformWithOxc, type Plugin } from "vite";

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
      license: { fileName: "licences.md" },
      cssCodeSplit: false,
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: Infinity,
      rolldownOptions: { checks: { bundlerTimings: false }, output: { codeSplitting: false } },
    },
  };
});

/** Moves the script, the styles and the compiler into the page, where src/loader.ts finds them. */
function oneFile(isRelease: boolean): Plugin {
  return {
    name: "one-file",
    enforce: "post",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const parts = new Map<string, string>();
        for (const [name, output] of Object.entries(bundle)) {
          const extension = name.slice(name.lastIndexOf("."));
          if (parts.has(extension) || ![".html", ".js", ".css", ".md"].includes(extension)) {
            this.error(`${name} would be a second file. Import it with ?inline.`);
          }
          const source = output.type === "chunk" ? output.code : output.source;
          parts.set(extension, Buffer.from(source).toString());
          Reflect.deleteProperty(bundle, name);
        }

        const app = parts.get(".js") ?? "";
        const { code: loader } = await transformWithOxc(
          read("src/loader.ts").toString(),
          "loader.ts",
        );
        const packed = (type: string, content: string | Buffer): string => {
          const bytes = gzipSync(content, { level: isRelease ? 9 : 1 });
          const about = `data-holds="${type}" data-bytes="${bytes.length}"`;
          return `<script type="application/gzip" ${about}>${toBase85(bytes)}</script>`;
        };

        const source = (parts.get(".html") ?? "")
          .replace(/\s*<(script type="module".*<\/script|link rel="stylesheet".*)>/g, "")
          .replace("<!-- policy -->", () => policy([loader, app]))
          .replace("<!-- bundle -->", () =>
            [
              `<script type="module">${loader}</script>`,
              packed("text/css", parts.get(".css") ?? ""),
              packed("text/javascript", app),
              packed("application/wasm", read("generated/eemc_studio_bg.wasm")),
              `<script type="text/markdown" id="licences">\n${licences(parts.get(".md"))}</script>`,
            ].join("\n"),
          );
        this.emitFile({ type: "asset", fileName: "eemc-studio.html", source });
      },
    },
  };
}

/**
 * Five characters for four bytes, which makes the page a sixteenth smaller than base64 would.
 * The digits count up from `(`, with `~` for `<`, which could end the element.
 */
function toBase85(bytes: Buffer): string {
  const words = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const digits = Buffer.alloc((words.length / 4) * 5);
  for (let index = 0; index < words.length / 4; index++) {
    let word = words.readUInt32BE(index * 4);
    for (let place = 4; place >= 0; place--) {
      digits[index * 5 + place] = 40 + (word % 85);
      word = Math.floor(word / 85);
    }
  }
  return digits.toString("latin1").replaceAll("<", "~");
}

/** Vite finds the licences of the code, but not of the fonts or the game. */
function licences(ofCode = ""): string {
  const others = [
    "../LICENSE",
    "../content/srd/README.md",
    "../templates/fonts/OFL.txt",
    "../templates/fonts/Symbols.txt",
    "../templates/fonts/Symbols.txt",
    "node_modules/@fontsource-variable/source-sans-3/LICENSE",
  ];
  return [...others.map(read), ofCode].join("\n\n");
}

function read(path: string): Buffer {
  return readFileSync(new URL(path, import.meta.url));
}

/** No network, and no script but the Studio's own. Previews and workers inherit it. */
function policy(scripts: string[]): string {
  const hashes = scripts.map(
    (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
  const rules = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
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
