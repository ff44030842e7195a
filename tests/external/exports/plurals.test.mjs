// Holds eemc's plural rules against those of Unicode's CLDR, which Node carries.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import test from "node:test";
import { read, scratch } from "./packs.mjs";

const languages = `am ar be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gd gl gu he hi hr hu hy id is it ja kn ko lt lv
  mk ms nb nl pa pl pt pt-PT ro ru se si sk sl sr sv sw ta th tr uk ur vi zh zu`.split(/\s+/);
const counts = [...Array(230).keys(), 1000, 1001, 1011, 1021, 1102];

test("each language has its plural forms", () => {
  const pack = path.join(scratch, "plurals");
  fs.mkdirSync(path.join(pack, "theme"), { recursive: true });
  fs.writeFileSync(path.join(pack, "theme/page.md"), `{% for n in [${counts}] %}{{ labels.turns | fill(count=n) }} {% endfor %}`);
  for (const language of languages) {
    const rules = new Intl.PluralRules(language);
    const forms = new Set(counts.map((count) => rules.select(count))).add("one").add("other");
    fs.writeFileSync(path.join(pack, "theme/labels.toml"), [...forms].map((form) => `turns.${form} = "${form}{count}"\n`).join(""));
    fs.writeFileSync(path.join(pack, "eem.toml"), `[pack]\nid = "p"\nname = "P"\nversion = "1.0.0"\nlanguage = "${language}"\n`);
    execFileSync(process.env.EEMC, ["build", pack, "--to", "md"], { stdio: "pipe" });
    // In any language, an author may have words of their own for a count of one.
    const expected = counts.map((count) => (count === 1 ? "one" : rules.select(count)) + count);
    assert.deepEqual(read(pack, "build/p.md").trim().split(" "), expected, language);
  }
});
