// A second tap on one spot never acts on a screen that is too new to have been seen.

import { withStorage } from "./page.js";

const TOO_NEW_MS = 400;
const SAME_SPOT_PX = 32;
const STORAGE_KEY = "bridge-web-tap";

let shownAt = performance.now();
let lastTap = withStorage(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
withStorage(() => sessionStorage.removeItem(STORAGE_KEY));

export function noteNewScreen() {
  shownAt = performance.now();
}

function guardTap(event) {
  if (!event.detail) return; // a click made by a key
  const tap = { x: event.clientX, y: event.clientY };
  const isSameSpot = lastTap && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < SAME_SPOT_PX;
  if (isSameSpot && event.timeStamp - shownAt < TOO_NEW_MS) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click") {
    lastTap = tap;
    shownAt = -Infinity; // a tap elsewhere shows that this screen has been seen
    if (event.target.closest("a, [type=submit]:not([data-letter])")) {
      withStorage(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tap)));
    }
  }
}

addEventListener("mousedown", guardTap, true);
addEventListener("click", guardTap, true);
addEventListener("keydown", () => {
  lastTap = null;
});
