// A click on a button, or anywhere along a row of the bridge, is a press.

import { query } from "../page.js";
import { press } from "./queue.js";

const BUTTONS = "[data-letter]";
// In typed play, a tap on the picture is how a phone's keyboard is closed.
const ROWS = "body:not(.typed) #bridge [data-side]";

export function listenForClicks() {
  addEventListener("mousedown", withholdFocus);
  // A scroll or a pinch makes no click, so it makes no move.
  addEventListener("click", onClick);
}

// Enter or Space would press a clicked button again.
function withholdFocus(event) {
  if (event.target.closest(BUTTONS)) event.preventDefault();
}

function onClick(event) {
  // A browser that translates the page wraps its text, so the target may be inside the control.
  const control = event.target.closest(`${BUTTONS}, ${ROWS}`);
  if (!control) return;
  event.preventDefault();
  // Only a button that was reached with Tab or a screen reader has the focus, and it keeps it.
  if (control !== document.activeElement) query("#focus").focus({ preventScroll: true });
  press(control.dataset.letter ?? control.dataset.side);
}
