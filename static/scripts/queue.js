// Presses wait here, and all that are waiting go to the server in one request.
// Each belongs to the step that it was made for: if that step is in doubt, it is dropped.

const SLOW_MS = 1200;
const RESEND_AFTER_MS = [150, 250, 400, 800, 1200, 1200];
const GIVE_UP_MS = 8000;
const PAUSE_MS = 1000;

// Each is { text, isValid }. Invalid typed text goes alone, for the server to refuse.
const waiting = [];
let ignoreUntil = 0;

const isMove = (text) => text === "U" || text === "D";
const waitingLetters = () => waiting.filter(({ isValid }) => isValid).map(({ text }) => text);
const hasFallen = () => confirmed.dataset.screen === "fallen";

// Whether this answers the question that will stand once the waiting presses have held.
function isAnswer(text) {
  const letters = waitingLetters();
  if (hasFallen() && !letters.length) return text === "R" || text === "Q";
  const hasStepLeft = stepsCrossed() + letters.filter(isMove).length < panesOf("U").length;
  return isMove(text) && hasStepLeft && letters[0] !== "Q";
}

// Returns whether the press was taken.
function press(text, isValid = true) {
  // Fingers that are still going have not seen that their earlier presses were dropped.
  if (performance.now() < ignoreUntil) return waitForPause();
  if (isValid ? !isAnswer(text) || (text === "Q" && askBeforeQuitting()) : waiting.length) {
    return false;
  }
  waiting.push({ text, isValid });
  if (isValid && text === "R") showRetry();
  showFootprints(waitingLetters().filter(isMove));
  if (waiting.length === 1) sendWaiting();
  return true;
}

function waitForPause() {
  ignoreUntil = performance.now() + PAUSE_MS;
  return false;
}

function askBeforeQuitting() {
  const label = query("[data-ask]");
  if (!label) return false;
  label.textContent = label.dataset.ask;
  delete label.dataset.ask;
  announce(label.textContent);
  noteNewScreen();
  return true;
}

async function sendWaiting() {
  const { slow, failure } = query("#controls").dataset;
  while (waiting.length) {
    const batch = waiting[0].isValid ? waitingLetters() : [waiting[0].text];
    const slowTimer = setTimeout(showMessage, SLOW_MS, slow);
    const answer = await deliver(batch);
    clearTimeout(slowTimer);
    waiting.splice(0, batch.length);
    // The game has been upgraded, and its answer holds the instruction to reload.
    const reload = answer && query("main [http-equiv=refresh]", answer.page);
    if (reload) return document.head.append(reload);
    if (answer) {
      showPage(answer.page);
      if (answer.isStale) waitForPause();
      else if (answer.isPlayed && hasFallen()) vibrate();
    } else {
      showConfirmed();
      showMessage(failure, true);
      noteNewScreen();
      waitForPause();
    }
    // A fall ends what was waiting behind it. A refusal has changed nothing.
    const isOnCourse = answer && !answer.isStale && !(answer.isPlayed && hasFallen());
    if (!isOnCourse || !query("#controls")) waiting.length = 0;
    else if (waiting[0]?.text === "R") showRetry();
    showFootprints(waitingLetters().filter(isMove));
  }
}

// Resolves to the server's answer, or to nothing. The form's `turn` makes resending safe.
async function deliver(batch) {
  const form = query("#controls");
  const body = new URLSearchParams(new FormData(waiting[0].isValid ? form : query("#typed form")));
  body.set(hasFallen() ? "command" : "move", batch[0]);
  body.set("then", batch.slice(1).join(""));
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), GIVE_UP_MS);
  for (const delay of [0, ...RESEND_AFTER_MS]) {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      let answer = await request(form.action, { method: "POST", body, signal: timeout.signal });
      // The first sending was played after all, and only its answer was lost.
      if (delay && answer.isStale && isOutcomeOf(batch, answer.page)) {
        answer = await request(form.action, { signal: timeout.signal });
      }
      clearTimeout(timer);
      return answer;
    } catch {
      if (timeout.signal.aborted) return;
    }
  }
}

async function request(url, options) {
  const headers = { Prefer: "return=representation", "Bridge-Assets": root.dataset.assets };
  const response = await fetch(url, { ...options, headers });
  const page = parsePage(await response.text());
  if (response.status >= 500 || !query("main[data-screen]", page)) throw new Error("no game page");
  const isPlayed = response.ok && !response.redirected;
  return { page, isPlayed, isStale: !isPlayed && response.status !== 422 };
}

// A position is the attempt and its moves, such as "2:UD".
function isOutcomeOf(batch, page) {
  const { screen, position = "" } = query("main", page).dataset;
  if (batch[0] === "Q") return screen === "quit";
  const start = query("#controls").dataset.from;
  const end = start + batch.filter(isMove).join("");
  const hasStoppedEarly = screen !== "crossing" && position.length > start.length;
  return position === end || (hasStoppedEarly && end.startsWith(position));
}

function vibrate() {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(60);
}

// Presses may have been lost while the page reloaded.
if (query("[data-notice=updated]")) waitForPause();
