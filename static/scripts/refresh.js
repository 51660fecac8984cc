// A page that the player comes back to shows what a reload would, unless they are using its form.

import { confirmedScreen, showHeading } from "./board.js";
import { tryOnce } from "./network.js";
import { keepFocus, query, queryAll, root, update } from "./page.js";
import { turnIn } from "./position.js";
import { hasWaitingPresses, showAgain } from "./queue.js";

let isAsking = false;
let timesShownAfresh = 0;

// Sending the form brings such a page up to date.
export function isFormInUse() {
  const isTypedIn = queryAll("[type=text]").some((field) => field.value !== field.defaultValue);
  return isTypedIn || query("[role=alert], [type=radio]:checked:not([checked])") !== null;
}

export function showAfresh(page) {
  timesShownAfresh++;
  const next = query("main", page);
  const focusedId = document.activeElement.id;
  query("#copy-status", next)?.append(query("#copy-status")?.textContent ?? "");
  for (const fold of queryAll("details[id][open]")) {
    query(`details#${fold.id}`, next)?.setAttribute("open", "");
  }
  showHeading(page);
  update(query("main"), next);
  // A field that has ever been typed in no longer follows its markup.
  for (const form of document.forms) form.reset();
  document.getElementById(focusedId)?.focus({ preventScroll: true });
  keepFocus();
}

// After an upgrade, or with other parts to show, a page asks for styles that this one lacks.
function hasStylesOf(page) {
  const sheets = queryAll("[rel=stylesheet]", page);
  return sheets.every((link) => query(`link[href="${link.getAttribute("href")}"]`));
}

function canShowInPlace(page) {
  const screenIn = (within) => query("main", within).dataset.screen;
  const isSameKind =
    screenIn(page) === screenIn(document) && page.documentElement.lang === root.lang;
  const hasSameHint = Boolean(query("aside", page)) === Boolean(query("aside"));
  // A press that has begun must not be played on a position that the player has not seen.
  const hasMovedOn = query("#controls") && (turnIn(page) !== turnIn(document) || query("#resume"));
  return isSameKind && hasSameHint && !hasMovedOn && hasStylesOf(page);
}

export async function refresh() {
  if (isAsking || document.hidden || isFormInUse() || !query("main[data-catches-up]")) return;
  const screenBefore = confirmedScreen();
  const timesBefore = timesShownAfresh;
  isAsking = true;
  const answer = await tryOnce(location.pathname);
  isAsking = false;
  // The answer to a press or to a nickname is newer than this one.
  const isOvertaken = confirmedScreen() !== screenBefore || timesShownAfresh !== timesBefore;
  if (!answer || isOvertaken || hasWaitingPresses() || isFormInUse()) return;

  if (!canShowInPlace(answer.page)) {
    location.reload();
  } else if (query("#controls")) {
    showAgain(answer.page);
  } else {
    showAfresh(answer.page);
  }
}

document.addEventListener("visibilitychange", refresh);
// A window that stands beside another is never hidden. One that has only just loaded is not behind.
addEventListener("blur", () => addEventListener("focus", refresh));
