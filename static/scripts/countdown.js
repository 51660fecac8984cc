// The countdown moves, and a page that speaks of today turns with the day.

import { query } from "./page.js";
import { refresh } from "./refresh.js";

const ASK_AGAIN_MS = 20_000;

let secondsGiven;
let deadline;
let textShown;

// The device's date can be set back, and the page's own timer stops while the device sleeps.
// So there is a deadline by each, and the nearer one is right.
function setDeadline(ms) {
  deadline = { byDate: Date.now() + ms, byTimer: performance.now() + ms };
}

const msLeft = () => Math.min(deadline.byDate - Date.now(), deadline.byTimer - performance.now());

function tick() {
  const main = query("main[data-day]");
  if (!main) return;
  // A new figure comes with the result screen, and with each refresh.
  if (main.dataset.secondsLeft !== secondsGiven) {
    secondsGiven = main.dataset.secondsLeft;
    setDeadline(1000 * secondsGiven);
    textShown = countdownText();
  }
  if (msLeft() <= 0) {
    // Only the server knows the day.
    setDeadline(ASK_AGAIN_MS);
    return refresh();
  }
  // Writing the same text again would undo a browser's translation of it.
  const text = countdownText();
  if (text === textShown) return;
  textShown = text;
  query("#countdown")?.replaceChildren(text);
}

function countdownText() {
  const minutesLeft = Math.ceil(msLeft() / 60_000);
  return query("#countdown")
    ?.dataset.format.replace("{hours}", Math.floor(minutesLeft / 60))
    .replace("{minutes}", minutesLeft % 60);
}

export function startCountdown() {
  setInterval(tick, 1000);
  tick();
}
