// A click on a button, or anywhere along a row of the bridge, is a press.

import { press } from "./queue.js";

// A scroll or a pinch makes no click, so it makes no move.
export function listenForClicks() {
  addEventListener("click", (event) => {
    // A browser that translates the page wraps its text, so the target may be inside the control.
    const control = event.target.closest("[data-letter], #bridge [data-side]");
    if (!control) return;
    event.preventDefault();
    press(control.dataset.letter ?? control.dataset.side);
  });
}
