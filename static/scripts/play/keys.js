// A shortcut key presses a button. The page shows a key only while it works.

import { bringIntoView, query, queryAll, root, withStorage } from "../page.js";
import { press } from "./queue.js";

const LETTERS = { ArrowUp: "U", ArrowDown: "D", KeyU: "U", KeyD: "D", KeyR: "R", KeyQ: "Q" };
const STORAGE_KEY = "bridge-web-shortcuts";
const BRIDGE_AND_BUTTONS = ["#bridge", "#controls .row:not([hidden])"];
const WHERE_PEOPLE_TYPE = ".typed, .beside-share, #name[open]";

export function listenForKeys() {
  setShortcuts(withStorage(() => localStorage.getItem(STORAGE_KEY)) !== "false");
  addEventListener("keydown", onKey);
  addEventListener("change", onChange);
  if (!query("#moves")) return;
  // It waits for a frame, because changing a size inside the observer's own call is an error.
  new ResizeObserver(() => requestAnimationFrame(showWhetherArrowsWork)).observe(query("#moves"));
  visualViewport.addEventListener("resize", showWhetherArrowsWork);
}

// Where the bridge and both buttons cannot be seen together, the arrow keys are left to scroll.
function mustScroll() {
  const boxes = queryAll(BRIDGE_AND_BUTTONS.join()).map((part) => part.getBoundingClientRect());
  const top = Math.min(...boxes.map((box) => box.top));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  return bottom - top > visualViewport.height;
}

const showWhetherArrowsWork = () => root.classList.toggle("must-scroll", mustScroll());

function letterOf({ key, code }) {
  // A Latin key means what it says (AZERTY). In Hangul mode only its position tells.
  if (/^[ -~]$/.test(key)) return LETTERS[`Key${key.toUpperCase()}`];
  if (key.startsWith("Arrow")) return mustScroll() ? undefined : LETTERS[key];
  return LETTERS[code];
}

function setShortcuts(isOn) {
  root.classList.toggle("shortcuts-on", isOn);
  const box = query("#shortcuts");
  if (box) box.checked = isOn;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A held Enter would send again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.target.matches(":read-write")) return;
  root.classList.add("has-keyboard");
  const letter = letterOf(event);
  if (!letter || !root.classList.contains("shortcuts-on") || query(WHERE_PEOPLE_TYPE)) return;
  if (query("#controls")) {
    event.preventDefault();
    if (!event.repeat) press(letter);
    // An arrow that plays cannot scroll to them.
    if (event.key.startsWith("Arrow")) bringIntoView(...BRIDGE_AND_BUTTONS);
  } else if (letter === "R" && !event.repeat) {
    playAgain();
  }
}

// A second R would send the same form again, and the server would call it out of date.
function playAgain() {
  const button = query("#again button:not([aria-pressed])");
  button?.setAttribute("aria-pressed", "true");
  button?.click();
}

function onChange({ target }) {
  if (target.id !== "shortcuts") return;
  setShortcuts(target.checked);
  withStorage(() => localStorage.setItem(STORAGE_KEY, target.checked));
}
