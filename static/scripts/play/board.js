// Drawing the page that the server has confirmed, and over it what the player has pressed.

import { keepFocus, query, queryAll, showHeading, update } from "../page.js";
import { lookAhead, panesOf } from "./position.js";

export function draw({ confirmed, waiting, isJumping, hasLanded, isAsking, remark }) {
  showHeading(confirmed.page);
  const main = query("main", confirmed.page).cloneNode(true);
  if (hasLanded) query("[data-from]", main)?.removeAttribute("data-from");
  // An alert is spoken as it arrives, so the focus must not read it out again.
  query("[aria-describedby=error]", main)?.removeAttribute("aria-describedby");
  if (!query("#controls", main)) return query("main").replaceWith(main);

  const { command, moves } = lookAhead(confirmed, waiting);
  const typed = waiting.filter((press) => press.isTyped).map((press) => press.text);
  query("#waiting samp", main).textContent = typed.join(" ");
  if (remark) query(`#${remark}`, main).hidden = false;
  if (isAsking) drawAsking(main);
  if (command === "Q") query("[data-letter=Q]", main).setAttribute("aria-pressed", "true");
  if (command === "R") drawRetry(main, confirmed.crossed);
  if (main.dataset.screen === "crossing") drawFootprints(main, confirmed.crossed, moves);
  if (isJumping) drawJump(main, confirmed.crossed, moves[0]);
  update(query("main"), main);
  keepFocus();
}

function drawAsking(main) {
  const quit = query("[data-letter=Q]", main);
  query("span", quit).textContent = quit.dataset.ask;
  query("#hint", main).classList.add("asking");
}

// This clears the way and offers Up and Down at once, so that a quick first move has its button.
function drawRetry(main, crossed) {
  for (const pane of queryAll("#bridge td", main).filter((cell) => cell.cellIndex > crossed)) {
    query(".bank", main).append(...pane.children);
    pane.dataset.mark = "";
    pane.textContent = "";
  }
  const lastHeld = queryAll("[data-mark=O]", main).find((pane) => pane.cellIndex === crossed);
  lastHeld?.append(query(".figure", main));
  for (const part of queryAll("[data-after-retry]", main)) {
    part.textContent = part.dataset.afterRetry;
  }
  main.dataset.screen = "crossing";
  query("#scene", main).classList.replace("fallen", "crossing");
  query("#bridge [aria-current]", main).removeAttribute("aria-current");
  query("[data-furthest]", main).toggleAttribute("data-ahead", true);
  query("#notices", main).replaceChildren();
  query("#commands", main).hidden = true;
  query("#hint", main).hidden = true;
  query("#moves", main).hidden = false;
}

function drawFootprints(main, crossed, moves) {
  for (const side of "UD") {
    for (const [distance, pane] of panesOf(side, main).slice(crossed).entries()) {
      pane.toggleAttribute("data-pending", moves[distance] === side);
      // The next panes are lit only once those before them have held.
      pane.classList.toggle("next-pane", distance === 0 && moves === "");
    }
  }
}

// The figure goes to a pane before the server has said whether it holds.
function drawJump(main, crossed, side) {
  const figure = query(".figure", main);
  // The first bank is level with the upper row.
  const sideBefore = figure.closest("[data-side]")?.dataset.side ?? "U";
  const pane = panesOf(side, main)[crossed];
  pane.dataset.from = sideBefore === side ? "level" : { U: "above", D: "below" }[sideBefore];
  pane.append(figure);
}
