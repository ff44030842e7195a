// @ts-check
// Asks `eemc serve` how things stand. It is a worker, so that no rule or script of the author's
// page applies to it.
(async () => {
  const PATIENCE_MS = 3000;
  const PAUSE_MS = 250;

  for (;;) {
    try {
      const response = await fetch("/status", { signal: AbortSignal.timeout(PATIENCE_MS) });
      postMessage({ status: await response.json() });
    } catch (error) {
      const isLate = error instanceof DOMException && error.name !== "SyntaxError";
      postMessage({ trouble: isLate ? "silent" : "stopped" });
    }
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
})();
