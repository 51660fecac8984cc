// Evaluates to a list of what is wrong with the page's layout, by measurement.
(() => {
  const faults = [];
  const width = Math.min(document.documentElement.clientWidth, screen.width);
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");

  const overlap = (a, b) => ({
    x: Math.min(a.right, b.right) - Math.max(a.left, b.left),
    y: Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  });
  const isInside = (inner, outer) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;

  const isEnlarged = parseFloat(getComputedStyle(document.documentElement).fontSize) > 16;
  // Each line of visible text, as the band that its letters fill.
  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const isShown = element.checkVisibility({ opacityProperty: true });
    // On purpose, a link's address is cut short and the status line floats over the header.
    const isExempt = element.closest(".visually-hidden, .copyable a, #copy-status");
    if (!node.data.trim() || !isShown || isExempt) continue;
    const range = document.createRange();
    // The spaces around a mark in the text map hang over its neighbours.
    range.setStart(node, node.data.search(/\S/));
    range.setEnd(node, node.data.trimEnd().length);
    const half = parseFloat(getComputedStyle(element).fontSize) * 0.45;
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const middle = (top + bottom) / 2;
      // With enlarged text, the text map scrolls in a box of its own.
      const isScrolledOut =
        isEnlarged && right > element.closest("pre")?.getBoundingClientRect().right;
      if (half && !isScrolledOut)
        lines.push({ left, right, top: middle - half, bottom: middle + half, node, element });
    }
  }
  // A nickname may be too long for any column, but no other word of a table may be broken.
  for (const { node, element } of lines) {
    if (!element.closest("table") || element.closest("bdi")) continue;
    for (const word of node.data.matchAll(/[A-Za-z]+/g)) {
      const range = document.createRange();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`"${word[0]}" is broken`);
    }
  }
  lines.forEach((line, index) => {
    const text = line.node.data.trim();
    const holder = line.element.closest("button, .button, pre, label, td, .scene, body");
    if (!isInside(line, holder.getBoundingClientRect())) faults.push(`"${text}" leaves its box`);
    for (const other of lines.slice(index + 1)) {
      const { x, y } = overlap(line, other);
      if (other.node !== line.node && x > 1 && y > 1)
        faults.push(`"${text}" is on "${other.node.data}"`);
    }
  });

  const controls = [...document.querySelectorAll("a, button, input, summary, .scene")].filter(
    (control) => control.checkVisibility(),
  );
  controls.forEach((control, index) => {
    for (const other of controls.slice(index + 1)) {
      const { x, y } = overlap(control.getBoundingClientRect(), other.getBoundingClientRect());
      if (x > 1 && y > 1) faults.push(`${control.outerHTML} is on ${other.outerHTML}`);
    }
  });

  for (const pane of document.querySelectorAll(".bridge td")) {
    const glass = getComputedStyle(pane, "::before");
    // No phone is narrower than 320 pixels, so a narrower window has been zoomed to that.
    const zoom = Math.max(1, 320 / width);
    if (!(zoom * Math.min(parseFloat(glass.width), parseFloat(glass.height)) >= 8))
      faults.push("a tiny pane");
    if (pane.closest(".picture") && !pane.dataset.mark) continue;
    const markSize = parseFloat(getComputedStyle(pane).fontSize);
    if (zoom * markSize < (zoom > 1 ? 10 : 12)) faults.push("a tiny mark");
  }

  const scene = document.querySelector(".stage .scene")?.getBoundingClientRect();
  const lights = document.querySelector(".stage .lights")?.getBoundingClientRect();
  for (const line of lines.filter(({ element }) => element.closest(".sky"))) {
    if (line.bottom > lights.top) faults.push(`"${line.node.data}" is on the lights`);
  }
  for (const part of document.querySelectorAll(".stage .bridge :is(.figure svg, tbody th)")) {
    // A figure that has fallen is out of sight on purpose.
    if (part.closest("[data-mark=X]")) continue;
    if (!isInside(part.getBoundingClientRect(), scene)) faults.push(`${part.nodeName} is cut`);
    if (getComputedStyle(part).opacity < 1) faults.push(`${part.nodeName} has faded`);
  }
  for (const label of document.querySelectorAll(".stage .bridge tbody th")) {
    if (parseFloat(getComputedStyle(label).fontSize) < 10) faults.push("a row has lost its label");
  }
  return faults;
})();
