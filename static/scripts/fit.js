// What the window has room for decides which taps and keys can play, and the page shows it.

import { query, root } from "./page.js";

// This is WCAG's smallest target, which will do for a mouse.
const SMALLEST_FOR_A_MOUSE_PX = 24;
// In a smaller cell, a finger's near miss could land on the other side or the wrong step.
const SMALLEST_FOR_A_FINGER_PX = 44;

export function arePanesTappable() {
  const pane = query("#bridge td");
  if (!pane) return false;
  const hasFinger = matchMedia("(any-pointer: coarse)").matches;
  const smallest = hasFinger ? SMALLEST_FOR_A_FINGER_PX : SMALLEST_FOR_A_MOUSE_PX;
  return Math.min(pane.offsetWidth, pane.offsetHeight) >= smallest;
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
