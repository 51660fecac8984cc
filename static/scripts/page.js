// Small things that the other modules share.

export const root = document.documentElement;
export const query = (selector, within = document) => within.querySelector(selector);
export const queryAll = (selector, within = document) => [...within.querySelectorAll(selector)];

export const turnIn = (page) => query("[name=turn]", page)?.value;

// Where there is no room for all of these, the last ones win.
export function bringIntoView(...selectors) {
  for (const selector of selectors) query(selector)?.scrollIntoView({ block: "nearest" });
}

// Storage throws where it is blocked.
export function withStorage(use) {
  try {
    return use();
  } catch {}
}

// Nodes are changed in place, or the focus and a tap begun before the answer would be lost.
export function update(node, next) {
  if (node.isEqualNode(next)) return;
  const isSameElement = node.attributes && node.nodeName === next.nodeName && node.id === next.id;
  if (!isSameElement) return node.replaceWith(next);
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...node.childNodes];
  const nextChildren = [...next.childNodes];
  for (const [at, child] of nextChildren.entries()) {
    if (children[at]) update(children[at], child);
    else node.append(child);
  }
  for (const child of children.slice(nextChildren.length)) child.remove();
}

export function showHeading(page) {
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page).cloneNode(true));
}

export function keepFocus() {
  const focused = document.activeElement;
  if (focused.offsetParent && !focused.disabled) return;
  (query("#focus") ?? query("main")).focus({ preventScroll: true });
}
