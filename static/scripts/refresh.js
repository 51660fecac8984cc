// An open page keeps up with other tabs and with the day, without losing what is being typed.

import { tryOnce } from "./network.js";
import { keepFocus, query, queryAll, root, update } from "./page.js";

let latestTask = Promise.resolve();
let isWaiting = false;

// Tasks run one at a time, so an older page can never be drawn over a newer one.
export function inTurn(task) {
  latestTask = latestTask.then(task, task);
  return latestTask;
}

export function hasUnsavedName() {
  const box = query("#name");
  return Boolean(box) && query("#nickname").value !== box.dataset.saved;
}

// `kept` selects the parts that stay as they are here.
export function showAfresh(next, kept) {
  const focusedId = document.activeElement.id;
  for (const part of queryAll(kept)) {
    query(`#${part.id}`, next)?.replaceWith(part.cloneNode(true));
  }
  for (const fold of queryAll("details[id][open]")) {
    query(`#${fold.id}`, next)?.setAttribute("open", "");
  }
  update(query("main"), next);
  document.getElementById(focusedId)?.focus({ preventScroll: true });
  keepFocus();
}

async function fetchAndShow() {
  const answer = await tryOnce(location.pathname);
  isWaiting = false;
  if (!answer) return;
  // The header marks today's bridge while it is unplayed. A game's own screen changes by its moves.
  update(query("header"), query("header", answer.page));
  if (query("#controls")) return;
  const main = query("main");
  const next = query("main", answer.page);
  const isNewDay = next.dataset.day !== main.dataset.day;
  // The start screen shows no standings and no link, so only the day can put it behind.
  if (main.dataset.screen === "start" && !isNewDay) return;

  const isUpgraded = answer.page.documentElement.dataset.assets !== root.dataset.assets;
  const isSameScreen = next.dataset.screen === main.dataset.screen && !isUpgraded;
  if (!hasUnsavedName()) {
    if (isSameScreen) showAfresh(next, "#notices, #copy-status");
    else location.reload();
  } else if (isSameScreen && query("#name", next)) {
    showAfresh(next, "#notices, #copy-status, #name");
  }
}

export function refresh() {
  if (isWaiting || document.hidden || !query("main[data-day], #controls")) return;
  isWaiting = true;
  inTurn(fetchAndShow);
}

document.addEventListener("visibilitychange", refresh);
// A window that stands beside another is never hidden.
addEventListener("focus", refresh);
