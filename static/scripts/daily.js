// The countdown moves, and the parts of a page that speak of the day turn with it.

const ASK_AGAIN_SECONDS = 20;

function setDeadline(part, seconds) {
  part.deadline = Date.now() + 1000 * seconds;
}

function tick() {
  const part = query("[data-day]");
  if (!part) return;
  // The result screen arrives without a page load.
  if (!part.deadline) setDeadline(part, part.dataset.secondsLeft);
  const left = Math.ceil((part.deadline - Date.now()) / 1000);
  if (left <= 0) {
    setDeadline(part, ASK_AGAIN_SECONDS);
    return renewDay();
  }
  const units = { hours: left / 3600, minutes: (left / 60) % 60, seconds: left % 60 };
  const countdown = query("#countdown");
  countdown?.replaceChildren(
    countdown.dataset.format.replace(/{(\w+)}/g, (_, unit) => Math.floor(units[unit])),
  );
}

// Only the server knows the day. What is being typed elsewhere on the page is left alone.
async function renewDay() {
  const response = await fetch(location).catch(() => {});
  if (!response?.ok) return;
  const page = parsePage(await response.text());
  if (page.documentElement.dataset.assets !== root.dataset.assets) return location.reload();
  for (const part of document.querySelectorAll("[data-day]")) {
    const next = page.getElementById(part.id);
    if (!next) return location.reload();
    if (next.dataset.day === part.dataset.day) setDeadline(part, next.dataset.secondsLeft);
    else part.replaceWith(next);
  }
}

setInterval(tick, 1000);
tick();
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && query("[data-day]")) renewDay();
});
