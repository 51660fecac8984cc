// Drawing the play screen: what the server has confirmed, and over it what the player has pressed.

import { announce, keepFocus, query, root, update } from "./page.js";
import { noteNewScreen } from "./taps.js";

export let confirmed = query("main").cloneNode(true);

export const panesOf = (side, main) => [...main.querySelectorAll(`[data-side=${side}] td`)];
// How many steps are behind the player, or will be after a retry.
export const stepsCrossed = () => query("#controls", confirmed).dataset.from.split(":")[1].length;

export function showPage(page) {
  const isNewScreen = query("main", page).dataset.screen !== query("main").dataset.screen;
  confirmed = query("main", page);
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page));
  query("[role=alert]")?.remove(); // a new one is announced even when its words repeat
  // The alert is spoken as it arrives, so the focus must not read it out again.
  query("[aria-describedby=error]", confirmed)?.removeAttribute("aria-describedby");
  if (query("#controls", confirmed)) draw();
  else query("main").replaceWith(confirmed.cloneNode(true));
  if (isNewScreen) noteNewScreen();
  if (query("#notice") || !query("#controls")) scrollTo(0, 0);
  else query("#answer:focus")?.scrollIntoView({ block: "nearest" });
  query("#notice")?.focus({ preventScroll: true });
  keepFocus();
  // A notice means that the press was not played, so nothing is said of an outcome.
  const news = query("#notice") ? "#notice span, #unreadable" : "[data-say], #versus";
  const lines = query("[role=alert]") ? [] : [...document.querySelectorAll(news)];
  announce(lines.map((line) => line.textContent.trim()).join(" "));
}

export function draw({ command, moves = "", isSlow = false, isAsking = false } = {}) {
  const main = confirmed.cloneNode(true);
  query("#typed", main).open = query("#typed").open;
  query("#waiting", main).hidden = !isSlow;
  const quit = query("[data-letter=Q]", main);
  if (isAsking) query("span", quit).textContent = quit.dataset.ask;
  if (command === "Q") quit.setAttribute("aria-pressed", "true");
  if (command === "R") drawRetry(main);
  if (main.dataset.screen === "crossing") drawFootprints(main, moves);
  update(query("main"), main);
  keepFocus();
}

// Clears the way and offers Up and Down at once, so that a quick first move has its button.
function drawRetry(main) {
  for (const side of "UD") {
    for (const pane of panesOf(side, main).slice(stepsCrossed())) {
      pane.dataset.mark = pane.textContent = "";
    }
  }
  main.dataset.screen = "crossing";
  query("#commands", main).hidden = query("#hint", main).hidden = true;
  query("#moves", main).hidden = false;
}

function drawFootprints(main, moves) {
  for (const side of "UD") {
    for (const [at, pane] of panesOf(side, main).slice(stepsCrossed()).entries()) {
      pane.toggleAttribute("data-pending", moves[at] === side);
      pane.classList.toggle("next-pane", at === moves.length);
    }
  }
}

export function pointAtNext() {
  for (const part of document.querySelectorAll(query("#go-on") ? "#go-on" : ".next-pane")) {
    part.animate({ opacity: [1, 0.2, 1, 0.2, 1] }, 700);
  }
}
