// Quicker play and sharing. Every form works without this, and the rules stay on the server.

const TIMEOUT_MS = 8000;
const LETTERS = { ArrowUp: "U", ArrowDown: "D", KeyU: "U", KeyD: "D", KeyR: "R", KeyQ: "Q" };

const root = document.documentElement;
const find = (selector, page = document) => page.querySelector(selector);
const buttonFor = (letter) => find(`#controls button[value="${letter}"]`);
const screenOf = (page) => find("main", page)?.dataset.screen;

// Presses waiting their turn. The first is in flight.
const queue = [];

function press(letter) {
  const isMove = letter === "U" || letter === "D";
  const isAllowed = isMove
    ? buttonFor(letter) || queue[0] === "R"
    : buttonFor(letter) && !queue.length;
  if (isAllowed && queue.push(letter) === 1) playQueue();
}

async function playQueue() {
  try {
    while (queue.length && (await send(queue[0]))) queue.shift();
  } catch {
    // Never resent: if the move did land, the next press is stale and fetches the current game.
    const alert = paragraph(find("#controls").dataset.failure);
    alert.className = "message error";
    alert.setAttribute("role", "alert");
    find("#messages").replaceChildren(alert);
  }
  queue.length = 0;
}

// Resolves to whether the presses behind this one still make sense.
async function send(letter) {
  const { form, name } = buttonFor(letter);
  const body = new URLSearchParams(new FormData(form));
  body.set(name, letter);
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const response = await fetch(form.action, {
    method: "POST",
    body,
    headers: { Prefer: "return=representation" },
    signal: timeout.signal,
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500 || !screenOf(page)) throw new Error("not a game page");
  show(page);
  return response.ok && !response.redirected && screenOf(document) === "crossing";
}

function show(page) {
  const { outcome } = find("main", page).dataset;
  if (page.documentElement.lang !== root.lang) {
    root.lang = page.documentElement.lang;
    find("header").replaceWith(find("header", page));
    find("main").dataset.screen = "";
  }
  // Between moves the buttons are kept, or a tap begun before the swap would be lost.
  const isMidCrossing = screenOf(page) === "crossing" && screenOf(document) === "crossing";
  for (const part of isMidCrossing ? ["#scene", "#question", "#messages"] : ["main"]) {
    find(part).replaceWith(find(part, page));
  }
  document.title = page.title;
  // A new node is announced even when its words repeat.
  const notice = find(".message")?.textContent ?? "";
  find("#announcer").replaceChildren(paragraph(`${notice} ${outcome}`));
  if (!isMidCrossing) scrollTo(0, 0);
  if (document.activeElement === document.body) find("#focus")?.focus({ preventScroll: true });
  setShortcuts(root.classList.contains("keys"));
}

function paragraph(textContent) {
  return Object.assign(document.createElement("p"), { textContent });
}

function letterOf({ key, code }) {
  // A Latin key means what it says (AZERTY). In Hangul mode only its position tells.
  if (/^[ -~]$/.test(key)) return LETTERS[`Key${key.toUpperCase()}`];
  return LETTERS[key] ?? LETTERS[code];
}

function setShortcuts(isOn) {
  root.classList.toggle("keys", isOn);
  if (find("#shortcuts")) find("#shortcuts").checked = isOn;
}

// Storage throws where it is blocked. The choice then lasts as long as the page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {}
}

async function share(button) {
  const text = find("#share").textContent;
  const status = find("#share-status");
  status.textContent = "";
  try {
    return await navigator.share({ text });
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = button.dataset.copied;
  } catch {
    getSelection().selectAllChildren(find("#share"));
    status.textContent = button.dataset.selected;
  }
}

addEventListener("submit", (event) => {
  if (event.target.id !== "controls" || !event.submitter) return;
  event.preventDefault();
  press(event.submitter.value);
});

addEventListener("keydown", (event) => {
  if (!find("#controls") || event.ctrlKey || event.metaKey || event.altKey) return;
  // A held Enter would click the focused button again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const letter = letterOf(event);
  if (!letter || !root.classList.contains("keys") || event.target.matches(":read-write")) return;
  event.preventDefault();
  if (!event.repeat) press(letter);
});

addEventListener("click", ({ target }) => {
  if (target.id === "share-button") share(target);
  if (target.id === "shortcuts") {
    setShortcuts(target.checked);
    withStorage((storage) => storage.setItem("bridge-web-shortcuts", target.checked));
  }
});

// The back/forward cache may hold an earlier step.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A notice has been read once it is shown, so a reload should not repeat it.
if (location.search.startsWith("?notice=")) history.replaceState(null, "", location.pathname);
root.classList.add("script");
setShortcuts(withStorage((storage) => storage.getItem("bridge-web-shortcuts")) !== "false");
