// Builds packs with the real binary, and says what each export must hold, going by the data pack alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { Marked } from "marked";
import { parse } from "node-html-parser";

export const here = import.meta.dirname;
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "eemc-exports-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

export const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
export const readJson = (...parts) => JSON.parse(read(...parts));

/** A pack whose paragraph, list, table, row and stat block are each longer than a page. */
function longPack() {
  const folder = path.join(scratch, "long");
  const times = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));
  const words = (count) => times(count, (at) => ["Mud", "WALLOWS", "in", "the", "marshmallows"][at % 5] + at).join(" ");
  const abilities = times(40, (at) => `[[adversary.ability]]\nname = "Trick ${at}"\ntext = "${words(30)}"\n`);
  fs.mkdirSync(folder);
  const files = {
    "eem.toml": '[pack]\nid = "long"\nname = "Long"\nversion = "1.0.0"\nchapters = ["long.md"]\n',
    "long.md": `# Long\n\n${words(6000)}\n\n${times(150, (at) => `- ${words(at % 20 + 1)}`).join("\n")}\n\n> ${words(900)}\n`,
    "long.toml": `[[table]]\nname = "Hundred"\ndie = "d100"\nrows = ${JSON.stringify(times(100, (at) => words(at % 30 + 1)))}
[[adversary]]\nname = "Talker"\ntype = "creeper"\ndescription = "${words(700)}"\n${abilities.join("")}`,
  };
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

export function build(target) {
  const content = path.join(here, "../../../content");
  const sources = [path.join(content, "soggy-fen"), path.join(content, "srd"), path.join(here, "awkward"), longPack()];
  return sources.map((source) => {
    const id = path.basename(source);
    const out = path.join(scratch, "out", id);
    execFileSync(process.env.EEMC, ["build", source, "--to", `json,${target}`, "--out", out], { stdio: "pipe", encoding: "utf8" });
    const data = readJson(out, `${id}.json`);
    const entries = Object.values(data).filter(Array.isArray).flat().filter((entry) => entry.id?.includes("/"));
    const tables = [...data.encounter_tables, ...data.tables, ...data.trait_tables];
    assert.ok(entries.length > 0 && tables.length > 0);
    return { id, folder: path.join(out, target), data, entries, tables };
  });
}

/** What another tool has to roll: the table, or a table for each column that is rolled apart. */
export function rolledApart(table) {
  if (!table.roll_each) return [table];
  return table.columns.map((_, at) => ({
    ...table,
    id: `${table.id}#column-${at}`,
    rows: table.rows.map((row) => ({ ...row, cells: [row.cells[at]], then: at === 0 ? row.then : [] })),
  }));
}

const commonMark = new Marked();
export const htmlOf = (markdown) => commonMark.parse(markdown);
export const textOf = (html) => parse(html, { blockTextElements: {} }).text;

/** Without what a tool may change harmlessly: spacing, bullets, and the style of quotes and dashes. */
export const bare = (text) =>
  text.replace(/[\s\u2060•→]/g, "").replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/…/g, "...").replace(/[-–—]+/g, "-");

/** Each paragraph, item and cell of every piece of prose below `value`, as plain text. */
export function passages(value, key) {
  const prose = ["text", "cells", "description", "curse", "vulnerabilities", "social", "combat", "defeat", "victory", "relationships"];
  if (typeof value === "string") {
    if (!prose.includes(key)) return [];
    // A callout's mark is not among its words.
    const words = value.replace(/^((?:> ?)+)\[!\w+\] ?/gm, "$1");
    return htmlOf(words).split(/<\/(?:p|li|td|th|h\d|pre)>/).map(textOf).filter((text) => text.trim());
  }
  if (Array.isArray(value)) return value.flatMap((item) => passages(item, key));
  // A row's text is its cells under their titles, which a table prints only once.
  if (value?.cells) return passages(value.cells, "cells");
  return Object.entries(value ?? {}).flatMap(([name, item]) => passages(item, name));
}

export function assertHolds(text, expected, where) {
  const all = bare(text);
  for (const passage of expected) assert.ok(all.includes(bare(passage)), `${where} lacks: ${passage.slice(0, 400)}`);
}

/** Every way in which a formula such as `1d6*10+1d6` can fall, as its total. */
export function totals(formula) {
  const terms = formula.match(/[+-]?[^+-]+/g).map((term) => term.match(/^([+-]?)(\d+)(?:d(\d+))?(?:\*(\d+))?$/));
  return terms.reduce((sums, [, sign, count, sides, factor = 1]) => {
    const scale = (sign === "-" ? -1 : 1) * factor;
    if (!sides) return sums.map((sum) => sum + scale * count);
    const faces = Array.from({ length: sides }, (_, face) => scale * (face + 1));
    for (let die = 0; die < count; die++) sums = sums.flatMap((sum) => faces.map((face) => sum + face));
    return sums;
  }, [0]);
}

export const ways = (formula, [low, high]) => totals(formula).filter((total) => low <= total && total <= high).length;

/** Fails on a loop too. `next` gives the tables that a table rolls by itself. */
export function assertShallow(table, next, depth = 1) {
  assert.ok(depth <= 5, "tables nest more than 5 deep");
  for (const inner of next(table)) assertShallow(inner, next, depth + 1);
}
