// Drawing the play screen: what the server has confirmed, and over it what the player has pressed.

import { arePanesTappable } from "./fit.js";
import { announce, keepFocus, query, queryAll, root, update } from "./page.js";
import { panesOf, stepsCrossed } from "./position.js";
import { noteNewScreen } from "./taps.js";

let confirmed = query("main").cloneNode(true);
// A screen reader has been given this question already, by the focus or by the announcer.
let questionHeard = questionIn(confirmed);

function questionIn(main) {
  return query("#question #focus", main)?.textContent.trim();
}

// The <main> that the server last sent, without the presses that are drawn over it.
export const confirmedScreen = () => confirmed;

// They are added after the first paint, which they would otherwise hold back.
requestAnimationFrame(() => document.head.append(query("#result-styles")?.content ?? ""));

export function showPage(page) {
  confirmed = query("main", page);
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page));
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("[role=alert]")?.remove();
  // The alert is spoken as it arrives, so the focus must not read it out again.
  query("[aria-describedby=error]", confirmed)?.removeAttribute("aria-describedby");

  if (query("#controls", confirmed)) draw();
  else query("main").replaceWith(confirmed.cloneNode(true));
  const isJustTheNextStep =
    confirmed.dataset.screen === "crossing" && !query("#notice, [role=alert]");
  if (!isJustTheNextStep) noteNewScreen();
  bringNewsIntoView();
  announce(news());
}

function bringNewsIntoView() {
  if (query("#notice") || !query("#controls")) scrollTo(0, 0);
  else showAnswerField();
  query("#notice")?.focus({ preventScroll: true });
  keepFocus();
}

export function showAnswerField() {
  const field = query("#answer:focus");
  if (!field) return;
  query("#typed-counters").scrollIntoView({ block: "nearest" });
  field.scrollIntoView({ block: "nearest" });
}

// The outcome comes first, and then the question, unless that has been heard.
function news() {
  // An alert speaks for itself, and a notice is read out as it takes the focus.
  if (query("[role=alert]")) return "";
  if (query("#notice, #unreadable")) return query("#unreadable")?.textContent ?? "";
  const lines = queryAll("[data-say], #versus, #place").map((line) => line.textContent.trim());
  const question = questionIn(confirmed);
  if (question !== questionHeard) lines.push(question);
  questionHeard = question;
  return lines.filter(Boolean).join(" ");
}

export function placeCounters(main) {
  const home = query("#typed", main).open ? "#typed-counters" : "#sky-counters";
  query(home, main).append(query(".progress", main));
}

export function draw({ command, moves = "", typed = [], isSlow = false, isAsking = false } = {}) {
  const main = confirmed.cloneNode(true);
  query("#typed", main).open = query("#typed").open;
  placeCounters(main);
  query("#waiting", main).hidden = !isSlow;
  query("#typed-waiting", main).hidden = !typed.length;
  query("#typed-waiting samp", main).textContent = typed.join(" ");
  const quit = query("[data-letter=Q]", main);
  if (isAsking) query("span", quit).textContent = quit.dataset.ask;
  query("#hint", main).classList.toggle("asking", isAsking);
  if (command === "Q") quit.setAttribute("aria-pressed", "true");
  if (command === "R") drawRetry(main);
  if (main.dataset.screen === "crossing") drawFootprints(main, moves);
  const question = questionIn(main);
  const focused = document.activeElement;
  update(query("main"), main);
  keepFocus();
  if (document.activeElement !== focused) questionHeard = question;
}

const panesAhead = (side, main) => panesOf(side, main).slice(stepsCrossed(main));

// This clears the way and offers Up and Down at once, so that a quick first move has its button.
function drawRetry(main) {
  const figure = query(".figure", main);
  const lastPaneHeld = [...panesOf("U", main), ...panesOf("D", main)].find(
    (pane) => pane.dataset.mark === "O" && pane.cellIndex === stepsCrossed(main),
  );
  figure.className = "figure";
  (lastPaneHeld ?? query(".bank", main)).append(figure);
  for (const pane of [...panesAhead("U", main), ...panesAhead("D", main)]) {
    pane.dataset.mark = "";
    pane.textContent = "";
  }
  for (const part of queryAll("[data-after-retry]", main)) {
    part.textContent = part.dataset.afterRetry;
  }
  query("#bridge [aria-current]", main).removeAttribute("aria-current");
  main.dataset.screen = "crossing";
  query("#commands", main).hidden = true;
  query("#hint", main).hidden = true;
  query("#moves", main).hidden = false;
}

function drawFootprints(main, moves) {
  for (const side of "UD") {
    for (const [distance, pane] of panesAhead(side, main).entries()) {
      pane.toggleAttribute("data-pending", moves[distance] === side);
      pane.classList.toggle("next-pane", distance === moves.length);
    }
  }
}

function whatToPress() {
  if (query("#resume")) return queryAll("#resume");
  return queryAll(arePanesTappable() ? ".next-pane" : "#moves button");
}

export function pointAtNext() {
  for (const part of whatToPress()) {
    part.animate({ opacity: [1, 0.2, 1, 0.2, 1] }, 700);
  }
}
