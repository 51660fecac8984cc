// The countdown moves, and a page that speaks of today turns with the day.

import { fetchPage } from "./network.js";
import { keepFocus, query, root, update } from "./page.js";

const ASK_AGAIN_SECONDS = 20;

function setDeadline(main, seconds) {
  main.deadline = Date.now() + 1000 * seconds;
}

function tick() {
  const main = query("main[data-day]");
  if (!main) return;
  // The result screen arrives without a page load.
  if (!main.deadline) setDeadline(main, main.dataset.secondsLeft);
  const minutesLeft = Math.ceil((main.deadline - Date.now()) / 60_000);
  if (minutesLeft <= 0) return renewDay(main);
  const countdown = query("#countdown");
  if (!countdown) return;
  countdown.textContent = countdown.dataset.format
    .replace("{hours}", Math.floor(minutesLeft / 60))
    .replace("{minutes}", minutesLeft % 60);
}

// Only the server knows the day. Updating in place keeps what is being typed.
async function renewDay(main) {
  setDeadline(main, ASK_AGAIN_SECONDS);
  const answer = await fetchPage(location.pathname).catch(() => {});
  if (!answer) return;
  const next = query("main", answer.page);
  if (next.dataset.day !== main.dataset.day) {
    const isUpgraded = answer.page.documentElement.dataset.assets !== root.dataset.assets;
    if (isUpgraded || next.dataset.screen !== main.dataset.screen) return location.reload();
    update(main, next);
    keepFocus();
  }
  setDeadline(main, next.dataset.secondsLeft);
}

setInterval(tick, 1000);
tick();
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && query("main[data-day]")) renewDay(query("main"));
});
