// Reads the text with the Markdown plugins that Homebrewery publishes. Its pages and `{{ }}` blocks are read here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { Marked } from "marked";
import alignment from "marked-alignment-paragraphs";
import definitionLists from "marked-definition-lists";
import extendedTables from "marked-extended-tables";
import nonbreakingSpaces from "marked-nonbreaking-spaces";
import { markedSmartypantsLite } from "marked-smartypants-lite";
import subSuper from "marked-subsuper-text";
import { markedVariables } from "marked-variables";
import { parse } from "node-html-parser";
import YAML from "yaml";
import { assertHolds, build, here, passages, read, scratch, textOf } from "./packs.mjs";

const plugins = [markedVariables, definitionLists, alignment, subSuper, nonbreakingSpaces, extendedTables, markedSmartypantsLite];
const marked = new Marked(...plugins.map((plugin) => plugin()));

function pageHtml(page) {
  const text = page
    .replace(/^\{\{pageNumber,auto\}\}$/m, "")
    .replace(/^\\column$/gm, '<div class="column-break"></div>')
    .replace(/^( *)(.*)\{\{([a-z,]+)$/gm, (_, indent, marker, names) => `${indent}${marker}<div class="${names.replaceAll(",", " ")}">\n`)
    .replace(/^( *)\}\}$/gm, "\n$1</div>\n");
  assert.doesNotMatch(text, /[{}]|^:+$|^\\(page|column)|:\w+:/m);
  return marked.parse(text);
}

/** For each page: whether its text runs out of it, how full it is, and the headings that end a column. */
function layOut(id, pages) {
  const file = path.join(scratch, `${id}.html`);
  const sheets = pages.map((page) => `<div class="page"><div class="columns">${page}</div></div>`).join("");
  fs.writeFileSync(file, read(here, "page.html").replace("<!-- pages -->", () => sheets));
  const options = ["--headless", "--no-sandbox", "--disable-background-networking", `--user-data-dir=${scratch}/browser`];
  const dom = execFileSync("chromium", [...options, "--dump-dom", pathToFileURL(file).href], { stdio: "pipe", maxBuffer: 1e8 });
  return JSON.parse(dom.toString().match(/<title>(.*)<\/title>/)[1]);
}

for (const { id, folder, data, entries } of build("homebrewery")) {
  const [, metadata, text] = read(folder, "import.txt").match(/^```metadata\n([^]*?)\n```\n\n([^]*)$/);
  const pages = text.split(/^\\page$/m).map(pageHtml);

  test(`${id}: the metadata is read, and the text to paste is the same without it`, () => {
    const { title, description, renderer } = YAML.parse(metadata);
    assert.deepEqual([title, description, renderer], [data.pack.name, data.pack.description ?? "", "V3"]);
    assert.equal(read(folder, "paste.txt"), text);
  });

  test(`${id}: every word survives`, () => {
    const html = parse(pages.join(""), { blockTextElements: {} });
    assert.deepEqual(html.querySelectorAll("dl, sup, sub, del, img, [colspan], [rowspan], p[align]").map(String), []);
    const shown = textOf(pages.join("").replace(/<h4>[^<]*, continued<\/h4>/g, ""));
    const expected = [...entries.map((entry) => entry.name), ...passages(entries), ...passages(data.chapters)];
    assertHolds(shown, [...expected, data.pack.credit, data.pack.notice ?? ""], "the brew");
    assert.ok(html.querySelectorAll(".monster").length >= data.adversaries.length);
  });

  test(`${id}: no page overflows, strands a heading or is mostly empty`, (t) => {
    const measured = layOut(id, pages);
    assert.equal(measured.length, pages.length);
    assert.deepEqual(measured.flatMap(({ overflows }, at) => (overflows ? [at + 1] : [])), []);
    assert.deepEqual(measured.flatMap(({ stranded }) => stranded).filter((title) => title !== "The End"), []);
    const mean = Math.round(measured.reduce((sum, { full }) => sum + full, 0) / pages.length);
    t.diagnostic(`${pages.length} pages, ${mean}% full`);
    assert.ok(pages.length < 10 || mean >= 60, `the pages are ${mean}% full`);
  });
}

test("a page that is too full is noticed", () => {
  assert.ok(layOut("too-full", ["<p>Mud.</p>".repeat(130)])[0].overflows);
});
