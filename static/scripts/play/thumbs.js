// Chromium sends no click for a touch that overlaps another, so this module makes those clicks.

// A finger that stays down for longer, or moves further, is not pressing anything.
const LONGEST_PRESS_MS = 600;
const FURTHEST_PRESS_PX = 16;
// After a fall, the question stands where Up and Down will be.
const WHERE_CONTROLS_STAND = "#bridge, #question, #controls";

// These are the touches that may yet be presses, in the order in which they began.
let touches = [];
// This holds from the second finger's landing until a finger or a mouse next begins alone.
let areOverlapping = false;

export function listenForThumbs() {
  addEventListener("pointerdown", land);
  addEventListener("pointerup", lift);
  // The browser cancels every touch of a scroll or a pinch.
  addEventListener("pointercancel", lift);
  addEventListener("touchend", refuseTheBrowsersClick, { passive: false });
}

function land(start) {
  areOverlapping = !start.isPrimary;
  if (start.pointerType !== "touch" || !start.target.closest(WHERE_CONTROLS_STAND)) return;
  const timer = setTimeout(forget, LONGEST_PRESS_MS, start.pointerId);
  touches.push({ start, timer });
}

function lift(end) {
  const touch = touches.find((one) => !one.isPress && one.start.pointerId === end.pointerId);
  if (!touch) return;
  clearTimeout(touch.timer);
  const distance = Math.hypot(end.clientX - touch.start.clientX, end.clientY - touch.start.clientY);
  touch.isPress = areOverlapping && end.type === "pointerup" && distance <= FURTHEST_PRESS_PX;
  forget(end.pointerId);
}

function forget(pointerId) {
  touches = touches.filter((touch) => touch.isPress || touch.start.pointerId !== pointerId);
  // A press waits for any that began before it, whichever finger lifts first.
  while (touches[0]?.isPress) clickAt(touches.shift().start);
}

// The control is looked for only now, because the press before this one may have brought it there.
function clickAt({ clientX, clientY, screenX, screenY }) {
  const options = { bubbles: true, cancelable: true, detail: 1, screenX, screenY };
  const target = document.elementFromPoint(clientX, clientY)?.closest("#bridge *, #controls *");
  target?.dispatchEvent(new MouseEvent("click", options));
}

// Another browser may send a click of its own, which would play the press twice.
function refuseTheBrowsersClick(event) {
  if (areOverlapping && event.cancelable && event.target.closest(WHERE_CONTROLS_STAND)) {
    event.preventDefault();
  }
}
