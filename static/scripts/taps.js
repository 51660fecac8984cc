// The second tap of a double tap does nothing, where the first has changed what is under the finger.
// This module holds back the first paint of every page, so it imports nothing and starts itself.

const DOUBLE_TAP_MS = 500;
// The middles of two controls are further apart than this.
const SAME_SPOT_PX = 32;
const STORAGE_KEY = "bridge-web-last-tap";
// Steps are tapped in quick runs, and a second tap on Retry finds nothing under it.
const CHANGES_THE_SCREEN = "a, [data-letter=Q], [type=submit]:not([data-letter], #typed *)";

// This is stored, because the second tap may land on the next page. Storage throws where it is blocked.
let firstTap = null;
try {
  firstTap = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
} catch {}

// Not every browser's click says what made it.
let isByMouse = true;

function remember(tap) {
  firstTap = tap;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tap));
  } catch {}
}

function tapOf(event) {
  // A page that is still loading may handle a tap late. Any other delay is a clock that is skewed.
  const delay = performance.now() - event.timeStamp;
  const lateness = delay > 0 && delay < DOUBLE_TAP_MS ? delay : 0;
  const { screenX, screenY, clientX, clientY } = event;
  return { at: Date.now() - lateness, screenX, screenY, clientX, clientY };
}

// Client coordinates change with the next page's zoom. On iOS, screen ones change with its scroll.
function isSameSpot(one, other) {
  const onScreen = Math.hypot(one.screenX - other.screenX, one.screenY - other.screenY);
  const inWindow = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return Math.min(onScreen, inWindow) < SAME_SPOT_PX;
}

function isSecondOfTwo(event) {
  if (!firstTap) return false;
  if (isByMouse) return event.detail > 1;
  const tap = tapOf(event);
  const isSoon = Math.abs(tap.at - firstTap.at) < DOUBLE_TAP_MS;
  return isSoon && isSameSpot(tap, firstTap);
}

function guard(event) {
  const isMadeByAKey = !event.detail;
  if (isMadeByAKey) return;
  if (isSecondOfTwo(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type !== "click") return;
  remember(event.target.closest(CHANGES_THE_SCREEN) ? tapOf(event) : null);
}

function notePointer({ pointerType }) {
  isByMouse = pointerType === "mouse";
}

addEventListener("pointerdown", notePointer, true);
// The first of these would move the focus, and the second would press.
addEventListener("mousedown", guard, true);
addEventListener("click", guard, true);
// Whoever types between two taps means both.
addEventListener("input", () => remember(null));
