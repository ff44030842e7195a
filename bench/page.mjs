// Times the built HTML of a large pack in Chromium: node bench/page.mjs BOOK.html
// It uses the packages of tests/external/browser.
/* global document, requestAnimationFrame -- in functions that run in the page */
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(new URL("../tests/external/browser/", import.meta.url));
const executablePath = execFileSync("which", ["chromium"]).toString().trim();
const browser = await require("playwright-core").chromium.launch({ executablePath });

/** Sets a field, and waits for the frame that shows the result. @param {[id: string, value: string]} change */
async function setField([id, value]) {
  const field = document.getElementById(id);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

console.log("| Work | Width | Time of the page's thread |\n| --- | --- | --- |");
for (const width of [390, 1280]) {
  const page = await browser.newPage({ viewport: { width, height: 760 } });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  await page.goto(pathToFileURL(process.argv[2]).href);
  console.log(`| opening | ${width} px | ${Math.round(await busy())} ms |`);

  for (const [id, value] of [["search", "lunch"], ["search", "zzz"], ["kind", "encounter_table"]]) {
    const times = { setting: [], clearing: [] };
    for (let round = 0; round < 5; round++) {
      for (const [work, text] of [["setting", value], ["clearing", ""]]) {
        await page.waitForTimeout(400);
        const before = await busy();
        await page.evaluate(setField, [id, text]);
        times[work].push((await busy()) - before);
      }
    }
    for (const [work, all] of Object.entries(times)) {
      const median = all.sort((one, other) => one - other)[2];
      console.log(`| ${work} ${id} "${value}" | ${width} px | ${Math.round(median)} ms |`);
    }
  }
  await page.close();
}
await browser.close();
