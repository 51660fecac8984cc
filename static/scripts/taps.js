// Fingers that are still going do nothing on a screen that the player has not seen.
// This module holds back the first paint of every page, so it imports nothing.

// A rhythm of three taps a second never leaves a gap this long.
const PAUSE_MS = 450;
// Nobody has taken in a screen sooner than this.
const GLANCE_MS = 300;
// Tapping on never locks a player out for longer.
const LONGEST_HOLD_MS = 1500;
const STORAGE_KEY = "bridge-web-last-input";

// These are the times of the last tap and the last key. One that has not been used is missing.
let lastAt = {};
let shownAt = -Infinity;
// This is the kind of press that asked for another page.
let leftBy;

export const areFingersGoing = () => Math.abs(Date.now() - shownAt) < LONGEST_HOLD_MS;

export function noteNewScreen() {
  shownAt = Date.now();
}

export function noteScreenSeen() {
  shownAt = -Infinity;
}

function noteInput(kind, event) {
  // A busy page may handle an event late, which must not pass for a pause.
  const now = Date.now() - (performance.now() - event.timeStamp);
  const hasPaused = now - lastAt[kind] >= PAUSE_MS && now - shownAt >= GLANCE_MS;
  // Reaching from the keys to the screen, or back, is no rhythm either.
  if (hasPaused || !lastAt[kind]) noteScreenSeen();
  lastAt[kind] = now;
}

function guardTap(event) {
  const isMadeByAKey = !event.detail;
  if (!isMadeByAKey && areFingersGoing()) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.target.closest("a, [type=submit]:not([data-letter], #typed *)")) {
    leftBy = isMadeByAKey ? "key" : "tap";
  }
}

addEventListener("pointerdown", (event) => noteInput("tap", event), true);
addEventListener("keydown", (event) => noteInput("key", event), true);
// The first of these would move the focus, and the second would press.
addEventListener("mousedown", guardTap, true);
addEventListener("click", guardTap, true);

// The fingers may go on from one page to the next. Storage throws where it is blocked.
addEventListener("pagehide", () => {
  if (!leftBy) return;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ [leftBy]: lastAt[leftBy] }));
  } catch {}
});
try {
  const onThePageBefore = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  sessionStorage.removeItem(STORAGE_KEY);
  if (onThePageBefore) {
    lastAt = onThePageBefore;
    noteNewScreen();
  }
} catch {}
