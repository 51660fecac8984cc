// Presses wait here, in order, until the server has answered them. Only a fall ahead of them,
// or a game that has moved on, drops them: then the server halts the page until Go on is pressed.

import { confirmed, draw, panesOf, pointAtNext, showPage, stepsCrossed } from "./board.js";
import { insist, stopPausing } from "./network.js";
import { announce, query, root } from "./page.js";
import { noteNewScreen } from "./taps.js";

const ANSWERS = { crossing: ["U", "D"], fallen: ["R", "Q"] };
const SAY_WAITING_MS = 1200;

let waiting = []; // each is { text, isTyped }
let isSlow = false;
let isAsking = false;

const answers = (screen, text) => ANSWERS[screen]?.includes(text);
const isPlaying = () => query("#controls") && !query("#go-on");

// Where the waiting presses lead, if every pane holds.
function lookAhead() {
  const ahead = { screen: confirmed.dataset.screen, moves: "", isSlow, isAsking };
  for (const { text } of waiting) {
    if (!answers(ahead.screen, text)) continue;
    if (ahead.screen === "fallen") ahead.command = text;
    else ahead.moves += text;
    const isAcross = stepsCrossed() + ahead.moves.length === panesOf("U", confirmed).length;
    ahead.screen = isAcross || text === "Q" ? "over" : "crossing";
  }
  return ahead;
}

// Typed text always goes, for the server to play or refuse when its turn comes.
export function press(text, isTyped = false) {
  if (!isPlaying()) return pointAtNext();
  stopPausing();
  if (!isTyped && !answers(lookAhead().screen, text)) return;
  waiting.push({ text, isTyped });
  if (waiting.length === 1) sendWaiting();
  else draw(lookAhead());
}

async function sendWaiting() {
  while (waiting.length) {
    if (waiting[0].text === "Q" && query("[data-ask]") && !isAsking) {
      askBeforeQuitting();
      continue;
    }
    draw(lookAhead());
    const batch = nextBatch();
    const timer = setTimeout(sayWaiting, SAY_WAITING_MS);
    const { page, isPlayed } = await deliver(batch);
    clearTimeout(timer);
    // The game has been upgraded, and its answer holds the instruction to reload.
    const reload = query("main [http-equiv=refresh]", page);
    if (reload) return document.head.append(reload);
    isSlow = isAsking = false;
    waiting.splice(0, batch.length);
    showPage(page);
    if (!isPlaying()) waiting = [];
    else if (isPlayed && confirmed.dataset.screen === "fallen") noteFall();
  }
}

// The first press, and the moves pressed behind it. Typed answers go one by one.
function nextBatch() {
  const end = waiting.findIndex(({ isTyped }) => isTyped);
  return waiting.slice(0, end < 0 ? undefined : Math.max(end, 1)).map(({ text }) => text);
}

async function deliver([first, ...then]) {
  const form = query(waiting[0].isTyped ? "#typed form" : "#controls");
  const path = form.getAttribute("action");
  const headers = { Prefer: "return=representation", "Bridge-Assets": root.dataset.assets };
  const body = new URLSearchParams(new FormData(form));
  body.set(query("#answer").name, first);
  body.set("then", then.join(""));
  const answer = await insist(path, { method: "POST", body, headers });
  if (!answer.wasResent || !query("[data-notice=stale]", answer.page)) return answer;
  // An earlier sending may have been played, and only its answer lost.
  const current = await insist(path, { headers });
  return isOutcomeOf([first, ...then].join(""), current.page) ? current : answer;
}

// A position is the attempt and its moves, such as "2:UD". A turn begins with the game's id.
function isOutcomeOf(letters, page) {
  const gameOf = (within) => query("[name=turn]", within)?.value.split(".")[0];
  if (gameOf(page) !== gameOf(confirmed) || !query("#bridge", page)) return false;
  const { screen } = query("main", page).dataset;
  if (letters === "Q" || screen === "quit") return letters === "Q" && screen === "quit";
  const { position } = query("#bridge", page).dataset;
  const start = query("#controls").dataset.from;
  const end = start + letters.replace("R", "");
  const hasFallenEarly = screen === "fallen" && position.length > start.length;
  return position === end || (hasFallenEarly && end.startsWith(position));
}

function askBeforeQuitting() {
  waiting.shift();
  isAsking = true;
  draw(lookAhead());
  announce(`${query("#cost").textContent} ${query("[data-ask]").dataset.ask}`);
  noteNewScreen();
}

function sayWaiting() {
  isSlow = true;
  draw(lookAhead());
  announce(query("#waiting").textContent);
}

function noteFall() {
  waiting = waiting.filter(({ isTyped }) => isTyped);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(60);
}
