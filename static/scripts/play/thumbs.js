// Chromium sends no click for a touch that overlaps another, so this module makes those clicks.
// It reads touch events, because Chromium may cancel the pointers of thumbs that overlap.

// A finger that stays down for longer, or moves further, is not pressing anything.
const LONGEST_PRESS_MS = 600;
const FURTHEST_PRESS_PX = 16;
// After a fall, the question stands where Up and Down will be.
const WHERE_CONTROLS_STAND = "#bridge, #question, #controls";

// This holds where each finger that is down is resting, by its identifier.
const places = new Map();
// These are the touches that may yet be presses, in the order in which they began.
let touches = [];
// Until a finger next lands alone, these say that a second has landed, and that one has pressed.
let areOverlapping = false;
let isRoll = false;

export function listenForThumbs() {
  addEventListener("touchstart", land, { passive: false });
  // This frees an identifier whose last end was lost, which would otherwise never be new again.
  addEventListener("touchend", lift);
  addEventListener("touchend", refuseTheBrowsersClick, { passive: false });
}

function land(event) {
  // Firefox reports fingers that land together twice, and iOS may report one that `lift` has seen.
  if (![...event.touches].some(isNew)) return;
  areOverlapping = event.touches.length > 1;
  if (!areOverlapping) isRoll = false;
  // Chromium would take a thumb that comes back to another spot for a scroll, and jerk the page.
  if (isRoll && event.cancelable) event.preventDefault();
  noteLanding([...event.touches]);
}

const isNew = (finger) => !places.has(finger.identifier);

function noteLanding(fingers) {
  for (const finger of fingers.filter(isNew)) follow(finger);
  // Every place is noted afresh, so a palm that creeps is no scroll.
  places.clear();
  for (const finger of fingers) places.set(finger.identifier, placeOf(finger));
}

function follow(start) {
  // Once an answer has removed this element, the finger's events reach it and not the window.
  start.target.addEventListener("touchmove", noticeMovement, { passive: true });
  start.target.addEventListener("touchend", lift);
  start.target.addEventListener("touchcancel", lift);
  if (!start.target.closest(WHERE_CONTROLS_STAND)) return;
  const touch = { start, isPress: false };
  touches.push(touch);
  setTimeout(forget, LONGEST_PRESS_MS, [touch]);
}

// A zoomed page moves with the fingers, so their place is measured against the window.
function placeOf({ clientX, clientY }) {
  const { offsetLeft, offsetTop, scale } = visualViewport;
  return { x: (clientX - offsetLeft) * scale, y: (clientY - offsetTop) * scale };
}

// One finger that moves makes a scroll or a pinch of all those that are down.
function noticeMovement(event) {
  for (const finger of [...event.touches, ...event.changedTouches]) {
    const now = placeOf(finger);
    const before = places.get(finger.identifier) ?? now;
    if (Math.hypot(now.x - before.x, now.y - before.y) <= FURTHEST_PRESS_PX) continue;
    places.set(finger.identifier, now);
    forget(touches);
  }
}

function lift(event) {
  noticeMovement(event);
  // On iOS, a finger that lands as this one lifts is first seen here.
  const stillDown = [...event.touches];
  if (stillDown.length > 0) areOverlapping = true;
  if (stillDown.some(isNew)) noteLanding(stillDown);
  for (const end of event.changedTouches) {
    places.delete(end.identifier);
    const touch = touches.find((one) => !one.isPress && one.start.identifier === end.identifier);
    if (!touch) continue;
    touch.isPress = areOverlapping && event.type === "touchend";
    if (touch.isPress) isRoll = true;
    forget([touch]);
  }
}

// Those that have become presses are kept.
function forget(these) {
  touches = touches.filter((touch) => touch.isPress || !these.includes(touch));
  // A press waits for any that began before it, whichever finger lifts first.
  while (touches[0]?.isPress) clickAt(touches.shift().start);
}

// The control is looked for only now, because the press before this one may have brought it there.
function clickAt({ clientX, clientY, screenX, screenY }) {
  const spot = { clientX, clientY, screenX, screenY };
  const options = { bubbles: true, cancelable: true, detail: 1, ...spot };
  const target = document.elementFromPoint(clientX, clientY)?.closest("#bridge *, #controls *");
  target?.dispatchEvent(new MouseEvent("click", options));
}

// Another browser may send a click of its own, which would play the press twice.
function refuseTheBrowsersClick(event) {
  if (areOverlapping && event.cancelable) event.preventDefault();
}
