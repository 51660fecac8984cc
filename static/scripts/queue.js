// Presses wait here, in order, until the server has answered them. A fall or a refusal ahead of
// them drops them. So does a game that has moved on, which halts the page until Continue is pressed.

import { confirmedScreen, draw, pointAtNext, showPage } from "./board.js";
import { insist, stopPausing } from "./network.js";
import { announce, query, root } from "./page.js";
import { leadsTo, panesOf, stepsCrossed } from "./position.js";
import { areFingersGoing, noteNewScreen, noteScreenSeen } from "./taps.js";

const ANSWERS = { crossing: ["U", "D"], fallen: ["R", "Q"] };
const SAY_WAITING_MS = 1200;
// It is still until the glass breaks, which motion.css times.
const FALL_VIBRATION = [0, 320, 60];

// Each press is { text, isTyped }.
let waiting = [];
let isSlow = false;
let isAsking = false;

const isAnswerOn = (screen, text) => ANSWERS[screen]?.includes(text);
const isPlaying = () => query("#controls") && !query("#resume");

// No rhythm of steps holds an R or a Q, so whoever types one knows of the fall.
const answersTheFall = (text) =>
  confirmedScreen().dataset.screen === "fallen" && isAnswerOn("fallen", text);

// Where the waiting presses lead, if every pane holds.
function lookAhead() {
  const main = confirmedScreen();
  const stepsLeft = panesOf("U", main).length - stepsCrossed(main);
  let screen = main.dataset.screen;
  let command;
  let moves = "";
  for (const { text } of waiting) {
    if (!isAnswerOn(screen, text)) continue;
    if (screen === "fallen") command = text;
    else moves += text;
    const isOver = text === "Q" || moves.length === stepsLeft;
    screen = isOver ? "over" : "crossing";
  }
  return { screen, command, moves };
}

function redraw() {
  const typed = waiting.filter((entry) => entry.isTyped).map((entry) => entry.text);
  draw({ ...lookAhead(), typed, isSlow, isAsking });
}

// Any typed text may go, for the server to play or refuse when its turn comes.
export function press(text, isTyped = false) {
  if (!isPlaying()) return pointAtNext();
  stopPausing();
  if (!isTyped && !isAnswerOn(lookAhead().screen, text)) return;
  if (isTyped && areFingersGoing() && !answersTheFall(text)) return sayNotPlayed("#not-played");
  noteScreenSeen();
  waiting.push({ text, isTyped });
  const isAlreadySending = waiting.length > 1;
  if (isAlreadySending) redraw();
  else sendWaiting();
}

async function sendWaiting() {
  while (waiting.length) {
    if (waiting[0].text === "Q" && query("[data-ask]") && !isAsking) {
      askBeforeQuitting();
      continue;
    }
    redraw();
    const batch = nextBatch();
    const timer = setTimeout(sayWaiting, SAY_WAITING_MS);
    const answer = await deliver(batch);
    clearTimeout(timer);
    if (!answer) return giveUp(batch);
    // After an upgrade of the game, its answer holds the instruction to reload.
    const reload = query("main [http-equiv=refresh]", answer.page);
    if (reload) return document.head.append(reload);
    waiting = waiting.slice(batch.length);
    takeAnswer(answer);
  }
}

function takeAnswer({ page, isPlayed }) {
  isSlow = false;
  isAsking = false;
  const refusal = query("[role=alert]", page);
  if (refusal && waiting.length) {
    // They were meant for the steps after the refused one, so each would come a step early.
    waiting = [];
    refusal.append(" ", query("#typed", page).dataset.dropped);
  }
  showPage(page);
  if (!isPlaying()) waiting = [];
  else if (isPlayed && confirmedScreen().dataset.screen === "fallen") noteFall();
}

// A typed answer goes by itself. Any other press takes along those behind it, up to a typed one.
function nextBatch() {
  if (waiting[0].isTyped) return waiting.slice(0, 1);
  const firstTyped = waiting.findIndex((entry) => entry.isTyped);
  return firstTyped < 0 ? [...waiting] : waiting.slice(0, firstTyped);
}

async function deliver(batch) {
  const letters = batch.map((entry) => entry.text);
  const form = query(batch[0].isTyped ? "#typed form" : "#controls");
  const path = form.getAttribute("action");
  const headers = { Prefer: "return=representation", "Bridge-Assets": root.dataset.assets };
  const body = new URLSearchParams(new FormData(form));
  body.set(query("#answer").name, letters[0]);
  body.set("then", letters.slice(1).join(""));

  const answer = await insist(path, { method: "POST", body, headers });
  if (!answer?.wasResent || !query("[data-notice=stale]", answer.page)) return answer;
  // An earlier sending may have been played, and only its answer lost.
  const current = await insist(path, { headers });
  if (!current) return answer;
  const wasPlayed = leadsTo(confirmedScreen(), letters.join(""), query("main", current.page));
  return wasPlayed ? current : answer;
}

function askBeforeQuitting() {
  waiting.shift();
  isAsking = true;
  redraw();
  announce(`${query("#cost").textContent} ${query("[data-ask]").dataset.ask}`);
  noteNewScreen();
}

function sayWaiting() {
  isSlow = true;
  redraw();
  announce(query("#waiting").textContent);
}

// Something in front of the game has refused the request, so the game stands as it was.
function giveUp(batch) {
  waiting = [];
  isSlow = false;
  isAsking = false;
  redraw();
  noteNewScreen();
  sayNotPlayed(batch[0].isTyped ? "#typed-refused" : "#refused");
}

function sayNotPlayed(selector) {
  const line = query(selector);
  line.hidden = false;
  announce(line.textContent);
}

function noteFall() {
  const typed = waiting.filter((entry) => entry.isTyped);
  const typedAhead = typed.findIndex((entry) => answersTheFall(entry.text));
  waiting = typedAhead < 0 ? [] : typed.slice(typedAhead);
  if (waiting.length) noteScreenSeen();
  else if (typed.length) query("#not-played").hidden = false;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(FALL_VIBRATION);
}
