// A click on a button, or anywhere along a row of the bridge, is a press.

import { query } from "../page.js";
import { press } from "./queue.js";

const BUTTONS = "[data-letter]";
// In typed play, a tap on the picture is how a phone's keyboard is closed.
const ROWS = "body:not(.typed) #bridge [data-side]";

// This is a button that had no focus until the mouse went down on it.
let focusedByMouse = null;

export function listenForClicks() {
  // Cancelling this would withhold the focus, but Firefox would then not show the button pressed.
  addEventListener("mousedown", noteFocus);
  // These also end a press that makes no click, such as one that slides off its button.
  addEventListener("mouseup", takeFocusBack);
  addEventListener("contextmenu", takeFocusBack);
  // A scroll or a pinch makes no click, so it makes no move.
  addEventListener("click", onClick);
}

function noteFocus({ target }) {
  const button = target.closest(BUTTONS);
  focusedByMouse = button === document.activeElement ? null : button;
}

// Enter or Space would press a clicked button again.
function takeFocusBack() {
  if (focusedByMouse === document.activeElement) focusQuestion();
  focusedByMouse = null;
}

const focusQuestion = () => query("#focus").focus({ preventScroll: true });

function onClick(event) {
  // A browser that translates the page wraps its text, so the target may be inside the control.
  const control = event.target.closest(`${BUTTONS}, ${ROWS}`);
  if (!control) return;
  event.preventDefault();
  // Only a button that was reached with Tab or a screen reader has the focus, and it keeps it.
  if (control !== document.activeElement) focusQuestion();
  press(control.dataset.letter ?? control.dataset.side);
}
