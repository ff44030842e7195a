import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { Lexer } from "marked";
import { build, here, read } from "./packs.mjs";

const docs = path.join(here, "../../../docs");
const blocks = Lexer.lex(read(docs, "data-pack.md")).filter((token) => token.type === "code");
const onPage = (language) => `${blocks.find((block) => block.lang === language).text}\n`;
const [{ folder }] = build("roll20");

for (const [language, program, file] of [["js", "node", "read-pack.mjs"], ["python", "python3", "read_pack.py"]]) {
  test(`the page shows ${file} as it is, and what it prints`, () => {
    assert.equal(onPage(language), read(docs, "examples", file));
    const printed = execFileSync(program, [path.join(docs, "examples", file), path.join(folder, "../soggy-fen.json")]);
    assert.equal(printed.toString(), onPage("text"));
  });
}
