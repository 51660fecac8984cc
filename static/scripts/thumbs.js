// Chromium sends no click for a touch that overlaps another, so this module makes those clicks.

import { PLAYS_A_LETTER } from "./input.js";

// A finger that stays down for longer, or moves further, is not pressing anything.
const LONGEST_PRESS_MS = 600;
const FURTHEST_PRESS_PX = 16;
// After a fall, the question stands where Up and Down will be.
const WHERE_CONTROLS_STAND = "#bridge, #question, #controls";

// These are the touches that may yet be presses, in the order in which they began.
let touches = [];
// This holds from the second finger's landing until a finger or a mouse next begins alone.
let areOverlapping = false;

// A press waits for any that began before it, whichever finger lifts first.
function clickInOrder() {
  while (touches[0]?.end) {
    const { start, end } = touches.shift();
    // The press before this one may have brought the control there.
    const control = document
      .elementFromPoint(start.clientX, start.clientY)
      ?.closest(PLAYS_A_LETTER);
    const { screenX, screenY } = end;
    const options = { bubbles: true, cancelable: true, detail: 1, screenX, screenY };
    control?.dispatchEvent(new MouseEvent("click", options));
  }
}

function forget(pointerId) {
  touches = touches.filter((touch) => touch.end || touch.start.pointerId !== pointerId);
  clickInOrder();
}

addEventListener("pointerdown", (start) => {
  areOverlapping = !start.isPrimary;
  if (!start.target.closest(WHERE_CONTROLS_STAND) || start.pointerType !== "touch") return;
  const timer = setTimeout(forget, LONGEST_PRESS_MS, start.pointerId);
  touches.push({ start, timer });
});

function lift(end) {
  const touch = touches.find((one) => !one.end && one.start.pointerId === end.pointerId);
  if (!touch) return;
  clearTimeout(touch.timer);
  const distance = Math.hypot(end.clientX - touch.start.clientX, end.clientY - touch.start.clientY);
  const isPress = end.type === "pointerup" && distance <= FURTHEST_PRESS_PX;
  if (isPress && areOverlapping) touch.end = end;
  forget(end.pointerId);
}

addEventListener("pointerup", lift);
// The browser cancels every touch of a scroll or a pinch.
addEventListener("pointercancel", lift);

// Another browser may send a click of its own, which would play the press twice.
function refuseTheBrowsersClick(event) {
  if (areOverlapping && event.cancelable && event.target.closest(WHERE_CONTROLS_STAND)) {
    event.preventDefault();
  }
}

addEventListener("touchend", refuseTheBrowsersClick, { passive: false });
