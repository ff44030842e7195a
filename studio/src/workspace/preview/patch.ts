/**
 * Makes `target` like `wanted` by changing only what differs, so that nothing flickers or jumps.
 * Returns the nodes that are new.
 */
export function patch(target: Element, wanted: Element): Node[] {
  for (const name of target.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) target.removeAttribute(name);
  }
  for (const attribute of wanted.attributes) {
    const isNew = target.getAttribute(attribute.name) !== attribute.value;
    if (isNew) target.setAttributeNode(attribute.cloneNode() as Attr);
  }

  const have = [...target.childNodes];
  const want = [...wanted.childNodes];

  // What is the same at the end stays, however much comes or goes before it.
  let end: ChildNode | null = null;
  while (have.length > 0 && have.at(-1)?.isEqualNode(want.at(-1) ?? null)) {
    end = have.pop() ?? null;
    want.pop();
  }

  const added: Node[][] = [];
  for (const [index, node] of want.entries()) {
    const old = have[index];
    if (old?.isEqualNode(node)) continue;

    if (old && isElement(old) && isElement(node) && old.tagName === node.tagName) {
      added.push(patch(old, node));
      continue;
    }
    if (old) old.replaceWith(node);
    else target.insertBefore(node, end);
    added.push([node]);
  }
  for (const old of have.slice(want.length)) old.remove();
  return added.flat();
}

/** `instanceof` would not know the elements of a frame. */
function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}
