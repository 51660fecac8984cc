// Presses wait here, in order, until the server has answered them. A game that has moved on
// drops them, and halts the page until Continue is pressed.

import { confirmedScreen, confirmPage, draw, showAnswerField, showPage } from "./board.js";
import { insist, stopPausing } from "./network.js";
import { announce, query, root } from "./page.js";
import { leadsTo, panesOf, stepsCrossed, stepsKnown } from "./position.js";

const ANSWERS = { crossing: ["U", "D"], fallen: ["R", "Q"] };
// On a new step the figure jumps and stands for this long, whether or not the pane holds.
const BEAT_MS = 450;
const SAY_WAITING_MS = 1200;
// A proxy whose sign-in has expired never lets a request through, and only a reload shows why.
const OFFER_RELOAD_MS = 15_000;
const FALL_VIBRATION_MS = 60;

// Each press is { text, isTyped }.
let waiting = [];
let isJumping = false;
// This selects the line that speaks of the wait, once there has been one.
let waitSaid;
let isAsking = false;

const isAnswerOn = (screen, text) => ANSWERS[screen]?.includes(text);
const isStep = (text) => isAnswerOn("crossing", text);
const isPlaying = () => query("#controls") && !query("#resume");
const hasFallen = () => confirmedScreen().dataset.screen === "fallen";
const hasMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

// Where the waiting presses lead, if every pane holds.
function lookAhead() {
  const main = confirmedScreen();
  const stepsLeft = panesOf("U", main).length - stepsCrossed(main);
  let screen = main.dataset.screen;
  let command;
  let moves = "";
  for (const entry of waiting) {
    if (!isAnswerOn(screen, entry.text)) continue;
    if (screen === "fallen") command = entry.text;
    else moves += entry.text;
    const isOver = entry.text === "Q" || moves.length === stepsLeft;
    screen = isOver ? "over" : "crossing";
  }
  return { screen, command, moves };
}

function redraw() {
  const typed = waiting.filter((entry) => entry.isTyped).map((entry) => entry.text);
  draw({ ...lookAhead(), typed, isJumping, waitSaid, isAsking });
}

export const hasWaitingPresses = () => waiting.length > 0;

// This is for a newer page of the same position, so the figure does not jump again.
export function showAgain(page) {
  query("[data-from]", page)?.removeAttribute("data-from");
  confirmPage(page);
  redraw();
}

// Any typed text may go, for the server to play or refuse when its turn comes.
export function press(text, isTyped = false) {
  if (!isPlaying()) return;
  stopPausing();
  const { screen } = lookAhead();
  if (!isTyped && !isAnswerOn(screen, text)) return;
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
    const batch = nextBatch();
    isJumping = !hasFallen() && isStep(batch[0].text) && stepsWithNoBeat() === 0;
    waitSaid = undefined;
    redraw();
    const waitingTimer = setTimeout(sayWait, SAY_WAITING_MS, "#waiting");
    const reloadTimer = setTimeout(sayWait, OFFER_RELOAD_MS, "#stuck");
    const [answer] = await Promise.all([deliver(batch), isJumping && beat()]);
    clearTimeout(waitingTimer);
    clearTimeout(reloadTimer);
    if (!answer) {
      giveUp(batch);
      continue;
    }
    // After an upgrade of the game, its answer holds the instruction to reload.
    const reload = query("main [http-equiv=refresh]", answer.page);
    if (reload) return document.head.append(reload);
    takeAnswer(answer, batch);
  }
}

const beat = () => new Promise((resolve) => setTimeout(resolve, BEAT_MS));

function stepsWithNoBeat() {
  const main = confirmedScreen();
  return hasMotion() ? stepsKnown(main) - stepsCrossed(main) : Infinity;
}

// A typed answer goes by itself, and so does a step with a beat. Any other presses go together.
function nextBatch() {
  const room = stepsWithNoBeat() + (hasFallen() ? 1 : 0);
  const firstAlone = waiting.findIndex((entry, at) => entry.isTyped || at >= room);
  return firstAlone < 0 ? [...waiting] : waiting.slice(0, Math.max(firstAlone, 1));
}

function takeAnswer({ page, isPlayed }, batch) {
  const isFall = query("main", page).dataset.screen === "fallen" && !query("[role=alert]", page);
  waiting = waiting.slice(batch.length);
  // Buttons and keys were pressed for steps that the player has not reached.
  if (isFall) waiting = waiting.filter((entry) => entry.isTyped);
  // The figure has made its jump already.
  if (isJumping) query("[data-from]", page)?.removeAttribute("data-from");
  isJumping = false;
  waitSaid = undefined;
  isAsking = false;

  showPage(page);
  if (!isPlaying()) waiting = [];
  if (isPlaying() && isPlayed && isFall && hasMotion()) navigator.vibrate?.(FALL_VIBRATION_MS);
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
  const how = query(".typed") ? query("#quit-again").textContent : query("[data-ask]").dataset.ask;
  announce(`${query("#cost").textContent} ${how}`);
  for (const part of ["#commands", "#cost"]) query(part).scrollIntoView({ block: "nearest" });
}

function sayWait(selector) {
  waitSaid = selector;
  redraw();
  if (selector === "#stuck") query(selector).scrollIntoView({ block: "nearest" });
  showAnswerField();
  announce(query(selector).textContent);
}

// Something in front of the game has refused the request, so the game stands as it was.
function giveUp(batch) {
  waiting = waiting.slice(batch.length).filter((entry) => entry.isTyped);
  isJumping = false;
  isAsking = false;
  sayWait("#refused");
}
