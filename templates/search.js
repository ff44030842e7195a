// @ts-check
(() => {
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  /** @type {(id: string) => string} */
  const chosen = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id)).value;
  /** @type {(text: string) => string} Letter case, accents and the kind of apostrophe make no difference. */
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

  const form = document.getElementById("filters");
  const found = document.getElementById("found");
  if (!(form instanceof HTMLFormElement) || !found) return;
  const entries = all(".entry").map((element) => ({ element, text: folded(element.textContent ?? "") }));
  /** @type {(link: Element | null) => HTMLElement | null} */
  const targetOf = (link) => document.getElementById(link?.getAttribute("href")?.slice(1) ?? "");

  const apply = () => {
    const words = folded(chosen("search")).split(/\s+/).filter(Boolean);
    const [kind, level, rank] = [chosen("kind"), Number(chosen("level")), chosen("class")];
    const filtering = Boolean(words.length || kind || level || rank);
    for (const { element, text } of entries) {
      const data = element.dataset;
      element.hidden = !(
        words.every((word) => text.includes(word)) &&
        (!kind || data.kind === kind) &&
        (!level || (Number(data.min) <= level && level <= Number(data.max))) &&
        (!rank || Boolean(data.classes?.includes(rank)))
      );
    }
    document.body.classList.toggle("filtered", filtering);
    for (const section of all("main > section")) {
      section.hidden = filtering && !section.querySelector(".entry:not([hidden])");
    }
    for (const item of all("nav li")) {
      item.hidden = filtering && Boolean(targetOf(item.querySelector("a"))?.closest("[hidden], .story"));
    }
    const shown = entries.filter(({ element }) => !element.hidden).length;
    found.textContent = !filtering ? "" : shown ? `{{ labels.entries_found shown=${shown} total=${entries.length} }}` : "{{ labels.none_found }}";
  };

  form.hidden = false;
  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A link to something that the filters hide clears them first.
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[href^='#']") : null;
    if (targetOf(link)?.closest("[hidden], .filtered .story")) {
      form.reset();
      apply();
    }
  });
  if (matchMedia("(max-width: 52rem)").matches) document.getElementById("contents")?.removeAttribute("open");
})();
