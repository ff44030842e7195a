import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { Lexer } from "marked";
import { build, here, read } from "./packs.mjs";

const docs = path.join(here, "../../../docs/reference");
const blocks = Lexer.lex(read(docs, "data-pack.md")).filter((token) => token.type === "code");
const shown = `${blocks.find((block) => block.lang === "text").text}\n`;
const [{ folder }] = build("roll20");

for (const [program, file] of [["node", "read-pack.mjs"], ["python3", "read_pack.py"]]) {
  test(`the page shows what ${file} prints`, () => {
    const printed = execFileSync(program, [path.join(docs, "examples", file), path.join(folder, "../soggy-fen.json")]);
    assert.equal(printed.toString(), shown);
  });
}
