// Drawing the play screen: what the server has confirmed, and over it what the player has pressed.

import { announce, keepFocus, query, queryAll, root, update } from "./page.js";
import { panesOf, stepsCrossed } from "./position.js";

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

export function showHeading(page) {
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page));
}

export function confirmPage(page) {
  confirmed = query("main", page);
  showHeading(page);
}

export function showPage(page) {
  confirmPage(page);
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("[role=alert]")?.remove();
  // The alert is spoken as it arrives, so the focus must not read it out again.
  query("[aria-describedby=error]", confirmed)?.removeAttribute("aria-describedby");
  // A refusal is shown at the field.
  if (query("[role=alert]", confirmed)) document.body.classList.add("typed");

  if (query("#controls", confirmed)) draw();
  else query("main").replaceWith(confirmed.cloneNode(true));
  bringNewsIntoView();
  announce(news());
}

function bringNewsIntoView() {
  if (!query("#controls")) scrollTo(0, 0);
  showAnswerField();
  query("#notice")?.focus({ preventScroll: true });
  query("#notice")?.scrollIntoView({ block: "nearest" });
  keepFocus();
}

// Where there is no room for all of these, the last ones win.
export function showAnswerField() {
  if (!query("#answer:focus")) return;
  for (const part of ["#map", "#status", "#error", "#answer"]) {
    query(part)?.scrollIntoView({ block: "nearest" });
  }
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

export function draw(presses = {}) {
  const { command, moves = "", typed = [], isJumping, waitSaid, isAsking = false } = presses;
  const main = confirmed.cloneNode(true);
  if (waitSaid) query(waitSaid, main).hidden = false;
  query("#waiting samp", main).textContent = typed.join(" ");
  const quit = query("[data-letter=Q]", main);
  if (isAsking) query("span", quit).textContent = quit.dataset.ask;
  query("#hint", main).classList.toggle("asking", isAsking);
  if (command === "Q") quit.setAttribute("aria-pressed", "true");
  if (command === "R") drawRetry(main);
  if (main.dataset.screen === "crossing") drawFootprints(main, moves);
  if (isJumping) drawJump(main, moves[0]);
  const question = questionIn(main);
  const focused = document.activeElement;
  update(query("main"), main);
  keepFocus();
  if (document.activeElement !== focused) questionHeard = question;
}

const panesAhead = (side, main) => panesOf(side, main).slice(stepsCrossed(main));

// This clears the way and offers Up and Down at once, so that a quick first move has its button.
function drawRetry(main) {
  const lastPaneHeld = [...panesOf("U", main), ...panesOf("D", main)].find(
    (pane) => pane.dataset.mark === "O" && pane.cellIndex === stepsCrossed(main),
  );
  (lastPaneHeld ?? query(".bank", main)).append(query(".figure", main));
  query("#scene", main).classList.replace("fallen", "crossing");
  query("#notices", main).replaceChildren();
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

// The figure goes to a pane before the server has said whether it holds.
function drawJump(main, side) {
  const figure = query(".figure", main);
  // The first bank is level with the upper row.
  const sideBefore = figure.closest("[data-side]")?.dataset.side ?? "U";
  const [pane] = panesAhead(side, main);
  pane.dataset.from = sideBefore === side ? "level" : { U: "above", D: "below" }[sideBefore];
  pane.append(figure);
}
