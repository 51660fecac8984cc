// The countdown moves, and a page that speaks of today turns with the day.

import { query } from "./page.js";
import { refresh } from "./refresh.js";

const ASK_AGAIN_MS = 20_000;

let secondsGiven;
let deadline;

function tick() {
  const main = query("main[data-day]");
  if (!main) return;
  // A new figure comes with the result screen, and with each refresh.
  if (main.dataset.secondsLeft !== secondsGiven) {
    secondsGiven = main.dataset.secondsLeft;
    deadline = Date.now() + 1000 * secondsGiven;
  }
  const minutesLeft = Math.ceil((deadline - Date.now()) / 60_000);
  if (minutesLeft <= 0) {
    // Only the server knows the day.
    deadline = Date.now() + ASK_AGAIN_MS;
    return refresh();
  }
  const countdown = query("#countdown");
  if (!countdown) return;
  countdown.textContent = countdown.dataset.format
    .replace("{hours}", Math.floor(minutesLeft / 60))
    .replace("{minutes}", minutesLeft % 60);
}

setInterval(tick, 1000);
tick();
