// Where a game stands, read from the <main> of a page that the server drew.

import { query, queryAll } from "./page.js";

export const panesOf = (side, main) => queryAll(`#bridge [data-side=${side}] td`, main);

// How many steps are behind the player, or will be after a retry.
export const stepsCrossed = (main) => Number(query("#controls", main).dataset.crossed);

// How many steps any attempt has tried.
export const stepsKnown = (main) => Number(query("#controls", main).dataset.known);

// The sides chosen in this attempt, such as "UDD".
function movesIn(main) {
  const panes = queryAll("#bridge [data-mark=O], #bridge [data-mark=X]", main);
  panes.sort((one, other) => one.cellIndex - other.cellIndex);
  return panes.map((pane) => pane.parentNode.dataset.side).join("");
}

export const turnIn = (within) => query("[name=turn]", within)?.value;

// A form's turn begins with the id of its game.
const gameIn = (main) => turnIn(main)?.split(".")[0];

function positionOf(main) {
  return {
    game: gameIn(main),
    screen: main.dataset.screen,
    attempts: Number(query("[data-stat=attempts]", main)?.textContent),
    moves: movesIn(main),
  };
}

// Whether pressing these letters on the screen `before` leads to the screen `after`.
export function leadsTo(before, letters, after) {
  const start = positionOf(before);
  const end = positionOf(after);
  if (end.game !== start.game) return false;
  const hasQuit = end.screen === "quit";
  if (letters === "Q") return hasQuit;
  const retries = letters.startsWith("R") ? 1 : 0;
  if (hasQuit || end.attempts !== start.attempts + retries) return false;

  const kept = start.moves.slice(0, stepsCrossed(before));
  const meant = kept + letters.slice(retries);
  const hasFallenOnTheWay = end.screen === "fallen" && end.moves.length > kept.length;
  return hasFallenOnTheWay ? meant.startsWith(end.moves) : meant === end.moves;
}
