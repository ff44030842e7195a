const KEPT = new Set(
  "p br hr b strong i em code pre blockquote ul ol li table thead tbody tr th td h1 h2 h3 h4 h5 h6".split(
    " ",
  ),
);

/** A hover's HTML holds authors' words. This rebuilds it from plain tags, with no attributes. */
export function sanitize(html: string): string {
  const holder = document.createElement("div");
  holder.append(...rebuilt(new DOMParser().parseFromString(html, "text/html").body));
  return holder.innerHTML;
}

function rebuilt(parent: Node): (Node | string)[] {
  return [...parent.childNodes].flatMap((node) => {
    if (node instanceof Text) return [node.data];
    if (!(node instanceof Element) || !KEPT.has(node.localName)) return rebuilt(node);

    const element = document.createElement(node.localName);
    element.append(...rebuilt(node));
    return [element];
  });
}
