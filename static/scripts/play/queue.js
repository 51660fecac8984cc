// Presses wait here, in order, until the server has answered them.

import { stopPausing } from "../network.js";
import { draw } from "./board.js";
import { showAnswer, showCostOfQuitting, showRemark } from "./news.js";
import { isAnswerOn, lookAhead, positionIn } from "./position.js";
import { reloadIfTold, send } from "./sending.js";

// On a new step the figure jumps and stands for this long, whether or not the pane holds.
const BEAT_MS = 450;
const SAY_WAITING_MS = 1200;
// A proxy whose sign-in has expired never lets a request through, and only a reload shows why.
const OFFER_RELOAD_MS = 15_000;
const FALL_VIBRATION_MS = 60;

const state = {
  // This is the position on the page that the server last sent.
  confirmed: null,
  // Each press is { text, isTyped }.
  waiting: [],
  // The figure jumps to a new pane before the answer comes, and must not jump again when it does.
  isJumping: false,
  hasLanded: false,
  // Quit has been pressed once, where it takes two presses.
  isAsking: false,
  // This is the id of a line to show under the buttons.
  remark: null,
};

const hasMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const beat = () => new Promise((resolve) => setTimeout(resolve, BEAT_MS));

export const hasWaitingPresses = () => state.waiting.length > 0;

export function beginQueue(page) {
  state.confirmed = positionIn(page);
}

// This is for a newer page of the same position.
export function showAgain(page) {
  state.confirmed = positionIn(page);
  state.hasLanded = true;
  state.remark = null;
  draw(state);
}

// Any typed text may go, for the server to play or refuse when its turn comes.
export function press(text, isTyped = false) {
  if (!state.confirmed.canPlay) return;
  stopPausing();
  const { screen } = lookAhead(state.confirmed, state.waiting);
  if (!isTyped && !isAnswerOn(screen, text)) return;
  const isAlreadySending = hasWaitingPresses();
  state.waiting.push({ text, isTyped });
  if (isAlreadySending) draw(state);
  else sendWaiting();
}

async function sendWaiting() {
  while (hasWaitingPresses()) {
    if (state.waiting[0].text === "Q" && state.confirmed.isQuitFinal && !state.isAsking) {
      state.waiting.shift();
      state.isAsking = true;
      showCostOfQuitting(state);
      continue;
    }
    const batch = nextBatch();
    const answer = await answerTo(batch);
    if (answer && reloadIfTold(answer.page)) return;
    state.waiting.splice(0, batch.length);
    state.isAsking = false;
    if (answer) takeAnswer(answer);
    else giveUp();
  }
}

function stepsWithNoBeat() {
  return hasMotion() ? state.confirmed.known - state.confirmed.crossed : Infinity;
}

// A typed answer goes by itself, and so does a step with a beat. Any other presses go together.
function nextBatch() {
  const room = stepsWithNoBeat() + (state.confirmed.screen === "fallen" ? 1 : 0);
  const firstAlone = state.waiting.findIndex(({ isTyped }, at) => isTyped || at >= room);
  return firstAlone < 0 ? [...state.waiting] : state.waiting.slice(0, Math.max(firstAlone, 1));
}

async function answerTo(batch) {
  const isStep = state.confirmed.screen === "crossing" && isAnswerOn("crossing", batch[0].text);
  state.isJumping = isStep && stepsWithNoBeat() === 0;
  state.remark = null;
  draw(state);
  const waitingTimer = setTimeout(remark, SAY_WAITING_MS, "waiting");
  const reloadTimer = setTimeout(remark, OFFER_RELOAD_MS, "stuck");
  const [answer] = await Promise.all([send(state.confirmed, batch), state.isJumping && beat()]);
  clearTimeout(waitingTimer);
  clearTimeout(reloadTimer);
  return answer;
}

function takeAnswer({ page, redirected }) {
  state.confirmed = positionIn(page);
  state.hasLanded = state.isJumping;
  state.isJumping = false;
  state.remark = null;
  const { screen, isRefusal, canPlay } = state.confirmed;
  const isFall = screen === "fallen" && !isRefusal;
  if (isFall) dropButtonsAndKeys();
  if (!canPlay) state.waiting = [];
  showAnswer(state);
  if (isFall && !redirected && hasMotion()) navigator.vibrate?.(FALL_VIBRATION_MS);
}

// Something in front of the game has refused the request, so the game stands as it was.
function giveUp() {
  state.isJumping = false;
  dropButtonsAndKeys();
  remark("refused");
}

// They were pressed for steps that the player has not reached.
function dropButtonsAndKeys() {
  state.waiting = state.waiting.filter(({ isTyped }) => isTyped);
}

function remark(id) {
  state.remark = id;
  showRemark(state);
}
