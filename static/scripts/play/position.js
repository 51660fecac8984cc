// Where a game stands, read from a page that the server drew, and where presses lead from there.

import { query, queryAll, turnIn } from "../page.js";

const ANSWERS = { crossing: ["U", "D"], fallen: ["R", "Q"] };

export const isAnswerOn = (screen, text) => ANSWERS[screen]?.includes(text);
export const panesOf = (side, within) => queryAll(`#bridge [data-side=${side}] td`, within);

export function positionIn(page) {
  const controls = query("#controls", page);
  const marked = queryAll("#bridge :is([data-mark=O], [data-mark=X])", page);
  marked.sort((one, other) => one.cellIndex - other.cellIndex);
  return {
    page,
    screen: query("main", page).dataset.screen,
    // A form's turn begins with the id of its game.
    game: turnIn(page)?.split(".")[0],
    length: panesOf("U", page).length,
    attempts: Number(query("[data-stat=attempts]", page)?.textContent),
    // These are the sides chosen in this attempt, such as "UDD".
    moves: marked.map((pane) => pane.parentNode.dataset.side).join(""),
    // This many steps are behind the player, or will be after a retry.
    crossed: Number(controls?.dataset.crossed),
    // This many steps have been tried in any attempt.
    known: Number(controls?.dataset.known),
    // A game that has moved on halts the page until Continue is pressed.
    canPlay: controls !== null && !query("#resume", page),
    isRefusal: query("[role=alert]", page) !== null,
    isQuitFinal: query("[data-ask]", page) !== null,
  };
}

// Where these presses lead, if every pane holds.
export function lookAhead(position, presses) {
  let { screen } = position;
  let command;
  let moves = "";
  for (const { text } of presses) {
    if (!isAnswerOn(screen, text)) continue;
    if (screen === "fallen") command = text;
    else moves += text;
    const isOver = text === "Q" || position.crossed + moves.length === position.length;
    screen = isOver ? "over" : "crossing";
  }
  return { screen, command, moves };
}

// Whether pressing these letters at the position `start` leads to the position `end`.
export function leadsTo(start, letters, end) {
  if (end.game !== start.game) return false;
  const hasQuit = end.screen === "quit";
  if (letters === "Q") return hasQuit;
  const retries = letters.startsWith("R") ? 1 : 0;
  if (hasQuit || end.attempts !== start.attempts + retries) return false;

  const kept = start.moves.slice(0, start.crossed);
  const meant = kept + letters.slice(retries);
  const hasFallenOnTheWay = end.screen === "fallen" && end.moves.length > kept.length;
  return hasFallenOnTheWay ? meant.startsWith(end.moves) : meant === end.moves;
}
