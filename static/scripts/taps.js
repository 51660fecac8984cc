// The second tap of a double tap does nothing, since the first has changed what is under the finger.
// This module holds back the first paint of every page, so it imports nothing.

const DOUBLE_TAP_MS = 500;
const SAME_SPOT_PX = 48;
const STORAGE_KEY = "bridge-web-last-tap";
// Steps are tapped in quick runs, and a second tap on Retry finds nothing under it.
const CHANGES_THE_SCREEN = "a, [data-letter=Q], [type=submit]:not([data-letter], #typed *)";

// The time is stored, because the second tap may land on the next page. The spot is not, because
// that page may be zoomed differently. Storage throws where it is blocked.
let lastTap = null;
try {
  lastTap = { at: Number(sessionStorage.getItem(STORAGE_KEY)) };
} catch {}

function remember(tap) {
  lastTap = tap;
  try {
    sessionStorage.setItem(STORAGE_KEY, tap?.at ?? 0);
  } catch {}
}

function repeatsTheLast(event) {
  if (!lastTap) return false;
  // A page that is still loading may handle a tap late, which must not pass for a pause.
  const delay = performance.now() - event.timeStamp;
  const gap = Date.now() - delay - lastTap.at;
  const { x = event.clientX, y = event.clientY } = lastTap;
  const distance = Math.hypot(event.clientX - x, event.clientY - y);
  return gap < DOUBLE_TAP_MS && distance < SAME_SPOT_PX;
}

function guard(event) {
  const isMadeByAKey = !event.detail;
  if (isMadeByAKey) return;
  const isRepeat = repeatsTheLast(event);
  if (isRepeat) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type !== "click") return;
  const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
  // A repeat is remembered too, so that a third tap does no more than the second.
  remember(isRepeat || event.target.closest(CHANGES_THE_SCREEN) ? tap : null);
}

// The first of these would move the focus, and the second would press.
addEventListener("mousedown", guard, true);
addEventListener("click", guard, true);
