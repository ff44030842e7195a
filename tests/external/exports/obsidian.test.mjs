import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Lexer } from "marked";
import YAML from "yaml";
import { assertHolds, assertShallow, build, htmlOf, passages, read, readJson, rolledApart, textOf, ways } from "./packs.mjs";

const WIKI_LINK = /(?<!\\)(?:(?<!\\)!)?\[\[([^\]|\\]+)(?:\\?\|([^\]]+))?\]\]/g;
const CODE = /^```[^]*?^```|`[^`\n]+`/gm;
const ROLLER = /`dice: \[\[([^#]+)#\^table(?:-1)?\]\]`/g;
const LATER_COLUMN_ROLLER = /`dice: \[\[[^#]+#\^table-\d+\]\]`/g;

/** Applies `change` to all but code. */
const outsideCode = (markdown, change) =>
  markdown.split(new RegExp(`(${CODE.source})`, "m")).map((part, at) => (at % 2 ? part : change(part))).join("");
const shown = (markdown) =>
  textOf(htmlOf(outsideCode(markdown, (text) => text.replace(WIKI_LINK, (_, note, label) => label ?? note))));

/** Fantasy Statblocks writes the YAML that it read, strips the backslash from each `\#`, and reads it again. */
const asThePluginReads = (yaml) => YAML.parse(YAML.stringify(YAML.parse(yaml)).replaceAll("\\#", "#"));

function readNote(folder, file) {
  const [, properties, whole] = read(folder, file).match(/^---\n([^]*?)\n---\n([^]*)$/);
  const tokens = Lexer.lex(whole);
  const block = tokens.find((token) => token.lang === "statblock");
  const stats = block && asThePluginReads(block.text);
  const body = [whole.replace(block?.raw ?? "", ""), ...(stats?.abilities ?? []).map(({ desc }) => desc)].join("\n\n");
  return { name: path.basename(file, ".md"), properties: YAML.parse(properties), tokens, block, stats, body };
}

for (const { id, folder, data, entries, tables } of build("obsidian")) {
  const files = fs.readdirSync(folder, { recursive: true });
  const notes = files.filter((file) => file.endsWith(".md")).map((file) => readNote(folder, file));
  const noteOf = (entry) => notes.find((note) => note.properties["eem-id"] === entry.id);

  test(`${id}: every link leads to one file, and no text of the author's is a mark`, () => {
    const names = files.filter((file) => /\.\w+$/.test(file)).map((file) => path.basename(file, ".md"));
    assert.equal(new Set(names.map((name) => name.toLowerCase())).size, names.length);
    for (const { body } of notes) {
      const prose = body.replace(CODE, "");
      for (const [, target] of prose.matchAll(WIKI_LINK)) {
        const [name, heading] = target.split("#");
        assert.ok(names.includes(name), target);
        if (heading === undefined) continue;
        const { tokens } = notes.find((note) => note.name === name);
        assert.ok(tokens.some((token) => token.type === "heading" && shown(token.raw).trim() === heading), target);
      }
      const unlinked = prose.replace(WIKI_LINK, (link) => link.replace("#", " "));
      assert.doesNotMatch(unlinked.replace(/\]\(http[^)]*\)|^\^table(-\d+)?$/gm, ""), /==|%%|(?<!\\)[$^]|(?<![\\&#])#\w/);
      assert.doesNotMatch(body.replace(ROLLER, "").replace(LATER_COLUMN_ROLLER, ""), /`dice:/);
    }
  });

  test(`${id}: the notes hold every word, and the credit`, () => {
    for (const entry of entries) assertHolds(shown(noteOf(entry).body), passages(entry), entry.id);
    const everything = notes.map((note) => shown(note.body)).join("");
    assertHolds(everything, [...passages(data.chapters), data.pack.credit, data.pack.notice ?? ""], "the vault");
  });

  test(`${id}: stat blocks have the pack's numbers, under keys that the layout shows`, () => {
    const layout = readJson(folder, "Eem Adversary.json");
    const keys = ["layout", ...layout.blocks.flatMap((block) => block.properties)];
    const signed = (number) => (number < 0 ? `${number}` : `+${number}`);
    for (const adversary of data.adversaries) {
      const { stats, block, properties } = noteOf(adversary);
      assert.deepEqual([properties.statblock, stats.layout, stats.name], ["inline", layout.name, adversary.name]);
      assert.deepEqual(Object.keys(stats).filter((key) => !keys.includes(key)), []);
      assert.doesNotMatch(block.text, /(?<!\\)\[[^\]]*\]\((?!http)/);
      assert.equal(stats.abilities?.length ?? 0, adversary.abilities.length);
      adversary.abilities.forEach(({ name }, at) => assert.ok(shown(stats.abilities[at].name).startsWith(name)));
      assert.equal(Boolean(stats.eem_note), adversary.srd_parts.length > 0);
      if (adversary.type === "creeper") continue;
      const { attack, defense, block: rating, dread, actions, level, parley, wrangle, courage } = adversary;
      const { headers } = layout.blocks.find(({ type }) => type === "table");
      assert.deepEqual(Object.fromEntries(headers.map((header, at) => [header, stats.eem_stats[at]])), {
        Attack: signed(attack), Defense: signed(defense), Block: `${rating}`, Dread: dread, Actions: `${actions}`,
      });
      assert.equal(stats.level, [...new Set([level.min, level.max])].join("–"));
      const { attempts, disadvantage } = parley ?? wrangle;
      assert.equal(parley ? stats.parley : stats.wrangle, `${attempts}${disadvantage ? " (D)" : ""}`);
      for (const each of courage) {
        const { desc } = stats.courage.find(({ name }) => name.toLowerCase().startsWith(each.class));
        assert.match(desc, new RegExp(`L${each.level}: ${each.average}\\b`));
      }
    }
  });

  test(`${id}: lookup tables keep their odds, and rolls within rolls come to an end`, () => {
    const lookups = (note) => note.tokens.filter((token) => token.type === "table" && token.header[0].text.startsWith("dice: "));
    const rolled = (note) => [...lookups(note)[0].raw.matchAll(ROLLER)].map(([, name]) => notes.find((other) => other.name === name));
    const all = tables.flatMap((whole) => rolledApart(whole).map((table, column) => ({ whole, table, column })));
    for (const { whole, table, column } of all) {
      const note = noteOf(whole);
      const { header, rows, raw } = lookups(note)[column];
      const blocks = whole.roll_each ? whole.columns.map((_, at) => `^table-${at + 1}`) : ["^table"];
      assert.ok(note.body.includes(`${raw.trimEnd()}\n\n${blocks[column]}\n`));
      // The plugin joins several results with `||`, decodes entities in a name, and reads `$'` as a pattern.
      const buttons = Array(table.rolls).fill(blocks).flat().map((block) => `\`dice: [[${note.name}#${block}]]\``);
      assert.ok(note.body.includes(buttons.join(" · ")));
      assert.equal(textOf(note.name), note.name);
      assert.doesNotMatch(raw, /\$/);
      // As the plugin reads a range: its first one or two numbers, without signs.
      const ranges = rows.map(([{ text }]) => text.match(/\d+/g).map(Number)).map(([low, high = low]) => [low, high]);
      assert.deepEqual(ranges.map((range) => ways(header[0].text.slice(6), range)), table.rows.map((row) => row.weight));
      table.rows.forEach((row, at) => {
        assertHolds(shown(rows[at][1].text), passages(row), table.id);
        assert.equal(/`dice:|Then roll/.test(rows[at][1].text), row.then.length > 0);
      });
      assertShallow(note, rolled);
    }
  });
}
