// Usage: node read-pack.mjs PACK.json
import { readFileSync } from "node:fs";
import { argv, stdout } from "node:process";

/**
 * @typedef {{ id: string, name: string, dread: string | null }} Adversary
 * @typedef {{ weight: number, adversaries: { id: string | null }[] }} Row
 * @typedef {{ name: string, rows: Row[] }} Table
 * @typedef {{ format: number, adversaries: Adversary[], encounter_tables: Table[] }} Pack
 */

/** @type {Pack} */
const pack = JSON.parse(readFileSync(argv[2], "utf8"));
if (pack.format !== 1) throw new Error(`cannot read format ${pack.format}`);

/** @param {Row[]} rows */
const ways = (rows) => rows.reduce((sum, row) => sum + row.weight, 0);

for (const table of pack.encounter_tables.slice(0, 2)) {
  stdout.write(`${table.name}\n`);
  for (const { id, name, dread } of pack.adversaries) {
    const rows = table.rows.filter((row) => row.adversaries.some((met) => met.id === id));
    if (rows.length > 0) {
      stdout.write(`  ${ways(rows)} in ${ways(table.rows)}: ${name}, Dread ${dread ?? "none"}\n`);
    }
  }
}
