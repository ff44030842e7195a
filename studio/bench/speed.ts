// Prints the Studio's table in docs/contributors/performance.md. It asserts no time.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium, test } from "@playwright/test";
import { readTree, type Tree } from "../tests/packs";
import { chromiumOptions, STUDIO_URL } from "../tests/programs";
import { Studio } from "../tests/studio";

const OPENINGS = 5;
const KEYSTROKES = 25;

test("the Studio's speed", async ({ viewport }, info) => {
  const example = readTree(fileURLToPath(new URL("../../content/soggy-fen", import.meta.url)));
  const packs = [
    { name: "the example", files: example },
    { name: "1,000 entries in 4 files", files: generated(info.outputPath("4"), 4) },
    { name: "1,000 entries in 1 file", files: generated(info.outputPath("1"), 1) },
  ];

  const megabytes = statSync(new URL(STUDIO_URL)).size / 1e6;
  console.log("| Work | Measured |\n| --- | --- |");
  print(["The file", `${megabytes.toFixed(1)} MB`]);

  for (const [index, { name, files }] of packs.entries()) {
    const profile = info.outputPath(`profile-${index}`);
    const inNewBrowser = async <Result>(
      work: (studio: Studio) => Promise<Result>,
    ): Promise<Result> => {
      const context = await chromium.launchPersistentContext(profile, {
        ...chromiumOptions,
        viewport,
      });
      try {
        return await work(new Studio(await context.newPage()));
      } finally {
        await context.close();
      }
    };

    const address = await inNewBrowser(async (studio) => {
      await studio.start(files);
      return studio.page.url();
    });

    const openings: number[] = [];
    while (openings.length < OPENINGS) {
      openings.push(await inNewBrowser((studio) => timeOpening(studio, address)));
    }
    print(row(`Opening to ready to type, ${name}`, openings));

    const keys = await inNewBrowser((studio) => timeTyping(studio, address));
    const [previews, letters] = [keys.map((key) => key.preview), keys.map((key) => key.letter)];
    print(row(`Key to faults and preview, ${name}`, previews));
    print(row(`Key to its letter, ${name}`, letters));
  }
});

/** From the start of the navigation until the first form is drawn. */
async function timeOpening({ page }: Studio, address: string): Promise<number> {
  await page.goto(address, { waitUntil: "commit" });
  const time = await page.waitForFunction(
    () => document.querySelector(".outline ~ * :is(input, .cm-content)") && performance.now(),
  );
  return (await time.jsonValue()) ?? NaN;
}

/** Types into the first entry's description. The preview is drawn only after the check. */
async function timeTyping(
  studio: Studio,
  address: string,
): Promise<{ letter: number; preview: number }[]> {
  const { page } = studio;
  await studio.open(address);
  const first = page.getByRole("list", { name: "Adversaries" }).locator(".outline-row").first();
  await studio.describe(await first.innerText(), "Typed ");
  await studio.preview.getByText("Typed").waitFor();

  const times = [];
  for (let count = 1; count <= KEYSTROKES; count++) {
    const watch = await page.evaluateHandle(
      (wanted) => {
        const frame = (): Promise<number> => new Promise(requestAnimationFrame);
        const shown = async (text: () => string | undefined): Promise<number> => {
          do await frame();
          while (!text()?.includes(wanted));
          return performance.now();
        };

        const preview = document.querySelector<HTMLIFrameElement>(".preview iframe");
        const pressed = new Promise<number>((resolve) => {
          addEventListener("keydown", (event) => resolve(event.timeStamp), {
            once: true,
            capture: true,
          });
        });
        const times = pressed.then(async (start) => {
          const letter = await shown(
            () => document.querySelector<HTMLTextAreaElement>("textarea:focus")?.value,
          );
          const drawn = await shown(() => preview?.contentDocument?.body.textContent);
          return { letter: letter - start, preview: drawn - start };
        });
        return { times };
      },
      `Typed ${"x".repeat(count)}`,
    );

    await page.keyboard.press("x");
    times.push(await watch.evaluate((watching) => watching.times));
    await page.waitForTimeout(100);
  }
  return times;
}

function print(cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function row(work: string, times: number[]): string[] {
  const median = times.toSorted((left, right) => left - right)[times.length >> 1] ?? NaN;
  const measured = `${median.toFixed(0)} ms; slowest ${Math.max(...times).toFixed(0)} ms`;
  return [work, measured];
}

/** The pack on which bench/run times the command line. */
function generated(folder: string, fileCount: number): Tree {
  const script = `import packs, sys; packs.write_pack(packs.Path(sys.argv[1]), 1000, ${fileCount})`;
  execFileSync("python3", ["-B", "-c", script, folder], {
    cwd: new URL("../../bench", import.meta.url),
  });
  return readTree(folder);
}
