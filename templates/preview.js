// @ts-check
// `eemc serve` runs this before the author's page: it reloads the page when that changes, and shows
// the pack's faults over it. The panel is in a shadow tree, where no theme's styles reach.
(() => {
  /** @typedef {{page: string, report: string, tally: string, failed: boolean}} Status */
  /** @typedef {{status: Status} | {trouble: keyof typeof TROUBLES}} News */

  const TROUBLES = {
    stopped: "The preview has stopped. Run `eemc serve` again.",
    silent:
      "The preview is not answering, so this page may be out of date. " +
      "If you paused `eemc serve` with Ctrl+Z, type `fg` in its terminal.",
  };
  // Between a page's and a shadow tree's important rules, the shadow tree's win.
  const STYLE = `
    :host {
      all: initial !important;
      display: block !important;
      position: fixed !important;
      inset: auto 0 0 !important;
      direction: ltr !important;
    }
    :host([hidden]), :host::before, :host::after, :host::backdrop { display: none !important; }
    @media print { :host { display: none !important; } }
    details {
      max-height: 50vh;
      overflow: auto;
      padding: 8px 16px;
      border-top: 4px solid #e0a93b;
      background: #201a16;
      color: #f6efe2;
      font: 15px system-ui, sans-serif;
    }
    details.failed { border-color: #e5533d; }
    pre { font: 13px/1.25 ui-monospace, Menlo, Consolas, monospace; }
    pre:empty { display: none; }
  `;
  const PLACE = "eemc-place";

  // Empty while there is no book to show.
  const shownPage = document.currentScript?.dataset.page;
  document.currentScript?.remove();

  const host = document.createElement("eemc-faults");
  host.id = "eemc-faults";
  host.popover = "manual";
  const shadow = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  shadow.adoptedStyleSheets = [sheet];
  const panel = shadow.appendChild(document.createElement("details"));
  const summary = panel.appendChild(document.createElement("summary"));
  const report = panel.appendChild(document.createElement("pre"));
  summary.ariaLive = "polite";

  /** @type {(title: string, text: string, failed: boolean) => void} */
  const show = (title, text, failed) => {
    // A theme's script may have cleared the page. A popover lies above all that the page can draw.
    if (title && !host.isConnected) {
      document.documentElement.append(host);
      host.showPopover?.();
    }
    if (summary.textContent === title && report.textContent === text) return;
    summary.textContent = title;
    report.textContent = text;
    host.hidden = !title;
    panel.open = failed;
    panel.classList.toggle("failed", failed);
  };

  if (shownPage) {
    addEventListener("pagehide", () => sessionStorage.setItem(PLACE, String(scrollY)));
    const place = sessionStorage.getItem(PLACE);
    addEventListener("load", () => {
      // The book's own script keeps the place, if the theme has it.
      if (history.state?.visit) return;
      const [arrival] = performance.getEntriesByType("navigation");
      const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
      if (isReload && place) scrollTo({ top: Number(place), behavior: "instant" });
      setTimeout(() => (history.scrollRestoration = "auto"));
    });
  } else {
    // The reader's place outlasts a time without a book, so the browser must not keep this page's.
    history.scrollRestoration = "manual";
  }

  const poller = new Worker("/poll.js");
  poller.onmessage = (/** @type {MessageEvent<News>} */ { data: news }) => {
    if ("trouble" in news) {
      show(TROUBLES[news.trouble], "", true);
      return;
    }
    // A preview that was started again on a pack with errors has no page, and this one will do.
    const { page, tally, report, failed } = news.status;
    if (page && page !== shownPage) {
      poller.terminate();
      location.reload();
      return;
    }
    const staleness = failed && shownPage ? ". The page is the last one without errors." : "";
    show(tally + staleness, report, failed);
  };
  poller.onerror = () => show(TROUBLES.stopped, "", true);
})();
