// Seeded random work against the history, undo and merging. These need no browser.
import { expect, test } from "@playwright/test";
import { withChanges, type Changes, type Files } from "../src/pack/files";
import { merge } from "../src/pack/merge";
import { OpenPack } from "../src/pack/OpenPack";
import type { Moment } from "../src/storage/database";
import { filesAt, momentOf } from "../src/storage/history";

type Random = (below: number) => number;

const SEEDS = Array.from({ length: 100 }, (_, index) => index + 1);
const PIECES = ["a", "b", "\n", "\r\n", "é", "😀", "a longer run of several words"];

function seeded(seed: number): Random {
  let state = seed * 7919;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

function randomChange(random: Random, files: Files): Changes {
  const path = `file-${random(3)}`;
  const sort = random(12);
  if (sort === 0) return { [path]: null };
  if (sort === 1) return { [path]: Uint8Array.of(255, random(2)) };

  const old = files.get(path);
  const text = typeof old === "string" ? old : "";
  const start = random(text.length + 1);
  const end = start + (sort < 5 ? random(20) : 0);
  return { [path]: text.slice(0, start) + (PIECES[random(PIECES.length)] ?? "") + text.slice(end) };
}

test("the history gives back the files of each of its moments", () => {
  for (const seed of SEEDS) {
    const random = seeded(seed);
    const moments: Moment[] = [];
    const states: Files[] = [];

    let files: Files = new Map();
    for (let count = 0; count < 40; count++) {
      const after = withChanges(files, randomChange(random, files));
      const mergeKey = random(4) > 0 ? "typing" : undefined;
      const step = { label: "", mergeKey, at: count * 9000, before: files, after };
      const moment = momentOf("pack", step, moments.at(-1));

      moment.id ??= moments.length;
      moments[moment.id] = moment;
      states[moment.id] = files = after;
    }

    expect(moments.length).toBeLessThan(40);
    expect(moments.map((_, index) => filesAt(index, moments, files))).toEqual(states);
  }
});

test("undo leads back to the start, and redo to the end", () => {
  for (const seed of SEEDS) {
    const random = seeded(seed);
    const start: Files = new Map([["file-0", "start"]]);
    const pack = new OpenPack("pack", start);
    for (let count = 0; count < 30; count++) {
      if (random(6) === 0) pack.undo();
      const mergeKey = random(2) > 0 ? "typing" : undefined;
      pack.change(randomChange(random, pack.files.value), { label: "change", mergeKey });
    }
    const end = pack.files.value;

    let steps = 0;
    for (; pack.undoLabel.value; steps++) pack.undo();
    expect(pack.files.value).toEqual(start);
    for (; steps > 0; steps--) pack.redo();
    expect(pack.files.value).toEqual(end);
  }
});

test("undo never takes back a change that was made elsewhere", () => {
  const pack = new OpenPack("pack", new Map([["file", "one\ntwo\n"]]));
  pack.change({ file: "ours\ntwo\n" }, { label: "change" });
  pack.takeIn({ file: "ours\ntheirs\n" }, "elsewhere");

  pack.undo();
  expect(pack.text("file")).toBe("one\ntheirs\n");
  pack.redo();
  expect(pack.text("file")).toBe("ours\ntheirs\n");

  pack.takeIn({ file: "also theirs\ntheirs\n" }, "elsewhere");
  expect(pack.undoLabel.value).toBeUndefined();
  pack.undo();
  expect(pack.text("file")).toBe("also theirs\ntheirs\n");
});

test("a merge keeps both changes, or sets ours aside whole", () => {
  const lines = Array.from({ length: 5 }, (_, index) => `line ${index}\n`);
  const marked = (...marks: [number, string][]): Files => {
    const markOf = (line: number): string => marks.find(([at]) => at === line)?.[1] ?? "";
    return new Map([["file", lines.map((text, line) => markOf(line) + text).join("")]]);
  };

  for (const our of lines.keys()) {
    for (const their of lines.keys()) {
      const [ours, theirs] = [marked([our, "ours "]), marked([their, "theirs "])];
      const { changes, setAside } = merge(marked(), ours, theirs);

      const isClash = our === their;
      const both = marked([our, "ours "], [their, "theirs "]);
      expect(withChanges(ours, changes)).toEqual(isClash ? theirs : both);
      expect(setAside).toEqual(isClash ? Object.fromEntries(ours) : {});
    }
  }
});

test("a deletion never silently wins over a change", () => {
  const base = new Map([["file", "old"]]);
  const changed = new Map([["file", "new"]]);

  expect(merge(base, changed, new Map()).setAside).toEqual({ file: "new" });
  expect(merge(base, new Map(), changed)).toEqual({
    changes: { file: "new" },
    setAside: { file: null },
  });
});
