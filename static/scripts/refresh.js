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

export function showAfresh(next, keepsName) {
  const kept = keepsName ? "#notices, #copy-status, #name" : "#notices, #copy-status";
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

// After an upgrade, or with other parts to show, a page asks for styles that this one lacks.
function hasStylesOf(page) {
  const sheets = queryAll("[rel=stylesheet]", page);
  return sheets.every((link) => query(`link[href="${link.getAttribute("href")}"]`));
}

async function fetchAndShow() {
  const answer = await tryOnce(location.pathname);
  isWaiting = false;
  if (!answer) return;
  const isSameLanguage = answer.page.documentElement.lang === root.lang;
  // The header marks today's bridge while it is unplayed.
  if (isSameLanguage) update(query("header"), query("header", answer.page));
  const main = query("main");
  const next = query("main", answer.page);
  const isNewDay = next.dataset.day !== main.dataset.day;
  // These two show no standings and no link.
  if (query("#controls") || (main.dataset.screen === "start" && !isNewDay)) return;

  const isSameScreen = next.dataset.screen === main.dataset.screen && hasStylesOf(answer.page);
  if (isSameScreen && isSameLanguage) showAfresh(next, hasUnsavedName());
  else if (!hasUnsavedName()) location.reload();
}

export function refresh() {
  if (isWaiting || document.hidden || !query("main[data-day], #controls")) return;
  isWaiting = true;
  inTurn(fetchAndShow);
}

document.addEventListener("visibilitychange", refresh);
// A window that stands beside another is never hidden.
addEventListener("focus", refresh);
