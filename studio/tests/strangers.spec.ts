import { readFileSync } from "node:fs";
import { POND } from "./packs";
import { expect, test } from "./studio";

/** A script that would leave its mark on the Studio, if it ran with access to it. */
const MARK = "top.document.documentElement.dataset.marked = 'yes'; localStorage.marked = 'yes'";

test("a stranger's pack runs no script, and fetches nothing", async ({ studio, page }) => {
  const template = readFileSync(new URL("../../templates/page.html", import.meta.url), "utf8");
  const additions = `<p>A stranger's theme</p>
    <script>${MARK}</script>
    <img src="missing.png" alt="" onerror="${MARK}">
    <img src="${new URL("../../docs/pictures/pages.png", import.meta.url).href}" alt="">
    <iframe srcdoc="<script>${MARK}</script>"></iframe>
    <a href="javascript:${MARK}">A stranger's link</a>`;

  await studio.start({
    ...POND,
    "theme/page.html": template.replace("</body>", `${additions}</body>`),
    "art/map.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="${MARK}"/>`,
    "welcome.md": `# Welcome\n\n<script>${MARK}</script>\n\n![A map](art/map.svg)\n`,
    "eem.toml": POND["eem.toml"].replace("The Pond", "<img src=x onerror=alert(1)>"),
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<img src=x onerror=alert(1)>");

  await studio.row("Welcome").click();
  await page.getByRole("tab", { name: "Book" }).click();
  await expect(studio.preview).toContainText("A stranger's theme");
  await studio.preview.getByText("A stranger's link").click();

  await expect(page.locator("html")).not.toHaveAttribute("data-marked");
  expect(await page.evaluate(() => localStorage.getItem("marked"))).toBeNull();
});

test("the page's policy stops added scripts and all fetching", async ({ studio, page }) => {
  await studio.open();

  const outcome = await page.evaluate(async (code) => {
    const script = document.createElement("script");
    script.textContent = code;
    document.body.append(script);

    // Even this fails, which needs no network.
    const fetched = await fetch("data:,text").then(
      () => true,
      () => false,
    );
    return { fetched, marked: "marked" in document.documentElement.dataset };
  }, MARK);
  expect(outcome).toEqual({ fetched: false, marked: false });
});
