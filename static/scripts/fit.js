// What the window has room for decides which taps and keys can play, and the page shows it.

import { query, root } from "./page.js";

// This is WCAG's smallest target. A tap at a narrower pane may land on its neighbour.
const NARROWEST_TARGET_PX = 24;

export function arePanesTappable() {
  const pane = query("#bridge td");
  return Boolean(pane) && pane.getBoundingClientRect().width >= NARROWEST_TARGET_PX;
}

// Where the page must scroll, the arrow keys are left to scroll it.
export const mustScroll = () => root.scrollHeight > visualViewport.height + 1;

function showWhatWorks() {
  root.classList.toggle("tappable-panes", arePanesTappable());
  root.classList.toggle("must-scroll", mustScroll());
  root.classList.toggle("is-typing", document.activeElement.id === "answer");
}

if (query("#controls")) {
  // It waits for a frame, because changing a size inside the observer's own call is an error.
  new ResizeObserver(() => requestAnimationFrame(showWhatWorks)).observe(document.body);
  visualViewport.addEventListener("resize", showWhatWorks);
  addEventListener("focusin", showWhatWorks);
  addEventListener("focusout", showWhatWorks);
  showWhatWorks();
}
