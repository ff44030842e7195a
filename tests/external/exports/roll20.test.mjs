import assert from "node:assert/strict";
import test from "node:test";
import { assertHolds, build, passages, read, rolledApart } from "./packs.mjs";

const unescaped = (text) => text.replaceAll("<%%91%%>", "[").replaceAll("<%%93%%>", "]").replaceAll("<%%-%%>", "--");

for (const { id, folder, data, tables: whole } of build("roll20")) {
  const tables = whole.flatMap(rolledApart);
  test(`${id}: the commands make each table, with its words and odds`, () => {
    const imported = new Map();
    for (const line of read(folder, "tables.txt").trimEnd().split("\n")) {
      assert.doesNotMatch(line, /[[\]]|[?@%&]\{|#\w|<\w/);
      const [command, name, ...fields] = line.split(/\s+--/);
      assert.match(name, /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u);
      if (command === "!import-table") {
        assert.deepEqual([imported.has(name), fields], [false, ["hide"]]);
        imported.set(name, []);
      } else {
        assert.deepEqual([command, fields.length, fields[2]], ["!import-table-item", 3, ""]);
        imported.get(name).push({ text: unescaped(fields[0]), weight: Number(fields[1]) });
      }
    }
    assert.equal(imported.size, tables.length);
    [...imported].forEach(([name, items], at) => {
      const rows = tables[at].rows.filter((row) => row.weight > 0);
      assert.deepEqual(items.map((item) => item.weight), rows.map((row) => row.weight));
      rows.forEach((row, place) => assertHolds(items[place].text, [...passages(row), row.trait ? `[${row.trait}]` : ""], name));
      assertHolds(read(folder, "README.txt"), [`/roll ${tables[at].rolls}t[${name}]`, data.pack.credit], "README.txt");
    });
  });
}
