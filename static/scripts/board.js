// Drawing the play screen: what the server has confirmed, and over it what the player has pressed.

import { announce, keepFocus, query, queryAll, root, update } from "./page.js";
import { panesOf, stepsCrossed } from "./position.js";
import { noteNewScreen } from "./taps.js";

let confirmed = query("main").cloneNode(true);

// The <main> that the server last sent, without the presses that are drawn over it.
export const confirmedScreen = () => confirmed;

export function showPage(page) {
  confirmed = query("main", page);
  const isNewScreen = confirmed.dataset.screen !== query("main").dataset.screen;
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page));
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("[role=alert]")?.remove();
  // The alert is spoken as it arrives, so the focus must not read it out again.
  query("[aria-describedby=error]", confirmed)?.removeAttribute("aria-describedby");

  if (query("#controls", confirmed)) draw();
  else query("main").replaceWith(confirmed.cloneNode(true));
  if (isNewScreen) noteNewScreen();
  bringNewsIntoView();
  announce(news());
}

function bringNewsIntoView() {
  if (query("#notice") || !query("#controls")) scrollTo(0, 0);
  else query("#answer:focus")?.scrollIntoView({ block: "nearest" });
  query("#notice")?.focus({ preventScroll: true });
  keepFocus();
}

function news() {
  if (query("[role=alert]")) return "";
  // A notice means that the press was not played, so nothing is said of an outcome.
  const selector = query("#notice") ? "#notice span, #unreadable" : "[data-say], #versus, #place";
  const lines = queryAll(selector).map((line) => line.textContent.trim());
  return lines.join(" ");
}

export function draw({ command, moves = "", isSlow = false, isAsking = false } = {}) {
  const main = confirmed.cloneNode(true);
  query("#typed", main).open = query("#typed").open;
  query("#waiting", main).hidden = !isSlow;
  const quit = query("[data-letter=Q]", main);
  if (isAsking) query("span", quit).textContent = quit.dataset.ask;
  query("#hint", main).classList.toggle("asking", isAsking);
  if (command === "Q") quit.setAttribute("aria-pressed", "true");
  if (command === "R") drawRetry(main);
  if (main.dataset.screen === "crossing") drawFootprints(main, moves);
  update(query("main"), main);
  keepFocus();
}

const panesAhead = (side, main) => panesOf(side, main).slice(stepsCrossed(main));

// This clears the way and offers Up and Down at once, so that a quick first move has its button.
function drawRetry(main) {
  for (const pane of [...panesAhead("U", main), ...panesAhead("D", main)]) {
    pane.dataset.mark = "";
    pane.textContent = "";
  }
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

export function pointAtNext() {
  const selector = query("#go-on") ? "#go-on" : ".next-pane";
  for (const part of queryAll(selector)) {
    part.animate({ opacity: [1, 0.2, 1, 0.2, 1] }, 700);
  }
}
