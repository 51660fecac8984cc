// A page that the player comes back to shows what a reload would, unless they are using its form.

import { tryOnce } from "./network.js";
import { keepFocus, query, queryAll, root, showHeading, turnIn, update } from "./page.js";
import { hasWaitingPresses, showAgain } from "./play/queue.js";

let isAsking = false;

export function refreshOnReturn() {
  document.addEventListener("visibilitychange", refresh);
  // A window that stands beside another is never hidden. One that has only just loaded is not behind.
  addEventListener("blur", () => addEventListener("focus", refresh));
  // The back/forward cache may hold an earlier step.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// Sending the form brings such a page up to date.
export function isFormInUse() {
  const isTypedIn = queryAll("[type=text]").some((field) => field.value !== field.defaultValue);
  return isTypedIn || query("[role=alert], [type=radio]:checked:not([checked])") !== null;
}

// Only a page that has a result to share has the nickname.
export function showsSameResult(page) {
  const dayIn = (within) => query("main", within).dataset.day;
  const isSameMoment = turnIn(page) === turnIn(document) && dayIn(page) === dayIn(document);
  return query("#name") && query("#name", page) && isSameMoment;
}

export function showAfresh(page) {
  const next = query("main", page);
  const focusedId = document.activeElement.id;
  // A notice that went away would move Share and Copy, so it stays until there is a newer one.
  if (showsSameResult(page) && !query("#notices > *", next)) {
    query("#notices", next).replaceWith(query("#notices").cloneNode(true));
  }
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

// This changes with the answer to a press or to a nickname, which is newer than any refresh.
const latestAnswer = () => `${turnIn(document)} ${query("#nickname")?.defaultValue}`;

export async function refresh() {
  if (isAsking || document.hidden || isFormInUse() || !query("main[data-catches-up]")) return;
  const answerBefore = latestAnswer();
  isAsking = true;
  const answer = await tryOnce(location.pathname);
  isAsking = false;
  if (!answer || latestAnswer() !== answerBefore || hasWaitingPresses() || isFormInUse()) return;

  if (!canShowInPlace(answer.page)) location.reload();
  else if (query("#controls")) showAgain(answer.page);
  else showAfresh(answer.page);
}
