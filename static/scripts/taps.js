// The second tap of a double tap never acts on the screen that the first one brought.
// This script blocks the page, so that no tap can come before it.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;

// Storage throws where it is blocked.
function withStorage(use) {
  try {
    return use();
  } catch {}
}

let lastTap = withStorage(() => JSON.parse(sessionStorage.getItem("bridge-web-tap")));
let isScreenNew = true;

function noteNewScreen() {
  isScreenNew = true;
}

function guardTap(event) {
  if (!event.detail) return; // a click made by a key
  const age = performance.now() - event.timeStamp;
  const tap = { time: Date.now() - age, x: event.clientX, y: event.clientY };
  const isEcho =
    isScreenNew &&
    lastTap &&
    Math.abs(tap.time - lastTap.time) < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PX;
  if (isEcho) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === "click") {
    isScreenNew = Boolean(isEcho);
    lastTap = tap;
    withStorage(() => sessionStorage.setItem("bridge-web-tap", JSON.stringify(tap)));
  }
}

addEventListener("mousedown", guardTap, true);
addEventListener("click", guardTap, true);
addEventListener("submit", noteNewScreen);
addEventListener("keydown", () => (lastTap = null));
