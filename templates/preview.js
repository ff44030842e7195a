// @ts-check
// Added to the page by `eemc serve`: reloads it when it changes, and shows the pack's faults over it.
(() => {
  const shownPage = document.currentScript?.dataset.page;
  const panel = document.createElement("details");
  const summary = panel.appendChild(document.createElement("summary"));
  const report = panel.appendChild(document.createElement("pre"));
  panel.id = "eemc-faults";
  panel.hidden = true;
  panel.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:9;max-height:50vh;overflow:auto;padding:.5rem 1rem;" +
    "background:#201a16;color:#f6efe2;font:15px system-ui,sans-serif;border-top:4px solid";
  report.style.cssText = "white-space:pre;font:13px/1.25 ui-monospace,Menlo,Consolas,monospace";
  document.body.append(panel);

  /** @type {(title: string, text: string, failed: boolean) => void} */
  const show = (title, text, failed) => {
    if (summary.textContent === title && report.textContent === text) return;
    summary.textContent = title;
    report.textContent = text;
    panel.hidden = !title;
    panel.open = failed;
    panel.style.borderTopColor = failed ? "#e5533d" : "#e0a93b";
  };

  const place = sessionStorage.getItem("eemc-place");
  sessionStorage.removeItem("eemc-place");
  if (place) addEventListener("load", () => scrollTo(0, Number(place)));

  const poll = async () => {
    try {
      /** @type {{page: string, report: string, tally: string, failed: boolean}} */
      const status = await (await fetch("/status")).json();
      if (status.page !== shownPage) {
        sessionStorage.setItem("eemc-place", String(scrollY));
        location.reload();
        return;
      }
      const stale = status.failed && shownPage ? ". The page is the last one without errors." : "";
      show(status.tally + stale, status.report, status.failed);
    } catch {
      show("The preview has stopped. Run `eemc serve` again.", "", false);
    }
    setTimeout(poll, 250);
  };
  poll();
})();
