import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import test from "node:test";
import { parse } from "node-html-parser";
import { assertHolds, assertShallow, build, here, passages, read, readJson, rolledApart, scratch, textOf, ways } from "./packs.mjs";

const LINK = /@UUID\[([^\]]+)\]\{([^}]+)\}/g;
const env = { ...process.env, XDG_DATA_HOME: scratch };
const fvtt = (...words) => execFileSync(path.join(here, "node_modules/.bin/fvtt"), ["package", ...words], { env });
const documents = (folder) =>
  fs.readdirSync(folder).map((name) => readJson(folder, name)).sort((a, b) => (a._id < b._id ? -1 : 1));
const shown = (html) => textOf(html.replace(/<img [^>]*alt="([^"]*)">/g, "$1").replace(LINK, "$2"));

for (const { id, folder, data, entries, tables } of build("foundry")) {
  const manifest = readJson(folder, "module.json");
  const [journal, rollTables] = ["journal", "tables"].map((name) => documents(path.join(folder, "src", name)));
  const byUuid = new Map(
    manifest.packs.flatMap(({ name, type }) =>
      documents(path.join(folder, "src", name)).flatMap((found) => {
        const uuid = `Compendium.${id}.${name}.${type}.${found._id}`;
        return [[uuid, found], ...(found.pages ?? []).map((page) => [`${uuid}.JournalEntryPage.${page._id}`, page])];
      }),
    ),
  );
  const madeFrom = (list, entry) => list.find((found) => found.flags[id]?.id === entry.id);

  test(`${id}: the zip unpacks to the loose documents, and so does their own packing`, () => {
    const work = path.join(scratch, id);
    execFileSync("python3", ["-m", "zipfile", "-e", path.join(folder, `${id}.zip`), work]);
    assert.deepEqual(readJson(work, id, "module.json"), manifest);
    for (const { name, ownership, path: inModule } of manifest.packs) {
      const source = path.join(folder, "src", name);
      assert.equal(inModule, `packs/${name}`);
      assert.equal(ownership.PLAYER, "NONE");
      fvtt("pack", "-n", name, "--in", source, "--out", path.join(work, "repacked/packs"));
      for (const module of [id, "repacked"]) {
        const back = path.join(work, module, "back", name);
        fvtt("unpack", "-n", name, "--in", path.join(work, module, "packs"), "--out", back);
        // Unpacking gives a scene version 14's list of levels, which Foundry fills when it migrates one.
        const unpacked = documents(back);
        for (const found of unpacked) delete found.levels;
        assert.deepEqual(unpacked, documents(source));
      }
    }
    for (const [, image] of JSON.stringify(journal).matchAll(/src=\\"modules\/([^\\]+)/g)) {
      assert.ok(fs.existsSync(path.join(work, decodeURI(image))), image);
    }
  });

  test(`${id}: ids are well formed, links resolve, and no text of the author's is a mark`, () => {
    const all = [...journal, ...rollTables].flatMap((found) => [found, ...(found.pages ?? found.results ?? [])]);
    assert.equal(new Set(all.map((found) => found._key)).size, all.length);
    for (const found of all) {
      assert.match(found._id, /^[A-Za-z0-9]{16}$/);
      assert.ok(!found.folder || journal.some((other) => other._key === `!folders!${found.folder}`));
      const html = found.description ?? found.text?.content ?? "";
      const runs = parse(`<div>${html}</div>`, { blockTextElements: {} }).querySelectorAll("*").flatMap((node) => node.childNodes);
      for (const { text } of runs.filter((node) => node.nodeType === 3)) {
        for (const [, uuid] of text.matchAll(LINK)) assert.ok(byUuid.has(uuid), uuid);
        assert.doesNotMatch(text.replace(LINK, "x"), /\[\[|@\w+\[/);
      }
    }
  });

  test(`${id}: the journal holds every word, and the credit`, () => {
    const content = (found) => shown(found.pages.map((page) => page.text.content).join(""));
    for (const entry of entries) {
      assert.equal(madeFrom(journal, entry).name, entry.name);
      assertHolds(content(madeFrom(journal, entry)), passages(entry), entry.id);
    }
    const everything = journal.filter((found) => found.pages).map(content).join("");
    assertHolds(everything, [...passages(data.chapters), data.pack.credit, data.pack.notice ?? ""], "the journal");
  });

  for (const map of data.hex_maps) {
    test(`${id}: the scene of ${map.name} has its picture, and a note on each keyed hex`, () => {
      const scene = madeFrom(documents(path.join(folder, "src/scenes")), map);
      const picture = parse(read(folder, decodeURI(scene.background.src).replace(`modules/${id}/`, ""))).querySelector("svg");
      assert.deepEqual([scene.width, scene.height], ["width", "height"].map((name) => Number(picture.getAttribute(name))));
      assert.equal(scene.notes.length, map.hexes.length);
      scene.notes.forEach((note, at) => {
        const column = Math.round(((note.x / scene.grid.size) * Math.sqrt(0.75) - 0.5) / 0.75);
        const row = Math.round(note.y / scene.grid.size - (column % 2 ? 0 : 0.5));
        assert.equal(column * 100 + row, Number(map.hexes[at].at));
        const page = byUuid.get(`Compendium.${id}.journal.JournalEntry.${note.entryId}.JournalEntryPage.${note.pageId}`);
        assertHolds(shown(page.text.content), passages(map.hexes[at]), page.name);
      });
    });
  }

  test(`${id}: each table keeps its odds, words and next rolls`, () => {
    const [apart, plain] = [tables.filter((table) => table.roll_each), tables.flatMap(rolledApart)];
    assert.equal(rollTables.length, apart.length + plain.length);
    const rolled = (results) => results.filter((result) => result.type === "document").map((result) => byUuid.get(result.documentUuid));
    for (const table of apart) {
      const { formula, results } = madeFrom(rollTables, table);
      assert.deepEqual(rolled(results), rolledApart(table).map((column) => madeFrom(rollTables, column)));
      assert.deepEqual([formula, results.map(({ range }) => ways(formula, range))], ["1d1", table.columns.map(() => 1)]);
    }
    for (const table of plain) {
      const exported = madeFrom(rollTables, table);
      const texts = exported.results.filter((result) => result.type === "text");
      assert.deepEqual(texts.map(({ range }) => ways(exported.formula, range)), table.rows.map((row) => row.weight));
      for (const result of exported.results) {
        assert.ok(["text", "document"].includes(result.type) && result.weight >= 1);
        assert.ok(result.range.every(Number.isInteger) && result.range[0] <= result.range[1]);
        assert.ok(!("text" in result || "documentId" in result || "documentCollection" in result));
      }
      table.rows.forEach((row, at) => {
        const { range, description } = texts[at];
        assert.deepEqual([range[0] < row.min - 20, range[1] > row.max + 20], [row.open_min, row.open_max]);
        assertHolds(shown(description), passages(row), table.id);
        const next = rolled(exported.results.filter((result) => result.range[0] === range[0]));
        const isRolled = (then) => next.some((found) => found.flags[id].id === then);
        const picks = (then) => Array(tables.find((other) => other.id === then).rolls).fill(then);
        assert.deepEqual(next.map((found) => found.flags[id].id), row.then.filter(isRolled).flatMap(picks));
        assert.equal(shown(description).includes("Then roll"), !row.then.every(isRolled));
      });
      assertShallow(exported, (found) => rolled(found.results));
    }
  });
}
