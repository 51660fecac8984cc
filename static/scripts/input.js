// Buttons, panes, keys and typed answers all become presses.

import { placeCounters, pointAtNext, showAnswerField } from "./board.js";
import { arePanesTappable, mustScroll } from "./fit.js";
import { query, root, withStorage } from "./page.js";
import { press } from "./queue.js";
import { areFingersGoing, noteScreenSeen } from "./taps.js";

const LETTERS = { ArrowUp: "U", ArrowDown: "D", KeyU: "U", KeyD: "D", KeyR: "R", KeyQ: "Q" };
const SHORTCUTS_KEY = "bridge-web-shortcuts";
const TYPED_KEY = "bridge-web-typed";

function letterOf({ key, code }) {
  // A Latin key means what it says (AZERTY). In Hangul mode only its position tells.
  if (/^[ -~]$/.test(key)) return LETTERS[`Key${key.toUpperCase()}`];
  if (key.startsWith("Arrow")) return mustScroll() ? undefined : LETTERS[key];
  return LETTERS[code];
}

function setShortcuts(isOn) {
  root.classList.toggle("shortcuts-on", isOn);
  query("#shortcuts").checked = isOn;
}

function setTyped(isOpen) {
  query("#typed").open = isOpen;
  withStorage(() => sessionStorage.setItem(TYPED_KEY, isOpen));
  placeCounters(query("main"));
  if (!isOpen || query("#notice")) return;
  query("#answer").focus();
  showAnswerField();
}

// A scroll or a pinch makes no click, so it makes no move.
// A browser that translates the page wraps its text, so the target may be inside the control.
addEventListener("click", (event) => {
  const { target } = event;
  const letter = target.closest("[data-letter]")?.dataset.letter;
  if (letter) {
    event.preventDefault();
    press(letter);
  } else if (target.closest(".next-pane") && arePanesTappable()) {
    press(target.closest("[data-side]").dataset.side);
  } else if (target.closest(".stage .scene")) {
    pointAtNext();
  } else if (target.id === "shortcuts") {
    setShortcuts(target.checked);
    withStorage(() => localStorage.setItem(SHORTCUTS_KEY, target.checked));
  } else if (target.closest("#typed summary")) {
    event.preventDefault();
    noteScreenSeen();
    setTyped(!query("#typed").open);
  }
});

addEventListener("submit", (event) => {
  if (!event.target.closest("#typed")) return;
  event.preventDefault();
  const field = query("#answer");
  const text = field.value;
  field.value = "";
  field.focus();
  press(text, true);
});

addEventListener("keydown", (event) => {
  if (!query("#controls") || event.ctrlKey || event.metaKey || event.altKey) return;
  // A held Enter would send again and again.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.target.matches(":read-write")) return;
  root.classList.add("has-keyboard");
  const letter = letterOf(event);
  if (!letter || !root.classList.contains("shortcuts-on")) return;
  event.preventDefault();
  if (!event.repeat) press(letter);
});

// On a result whose main button is Play again, Enter presses it.
addEventListener("keydown", (event) => {
  const again = query("#again .primary");
  const isOnAControl = event.target.closest("a, button, input, summary");
  if (!again || event.key !== "Enter" || event.repeat || isOnAControl) return;
  if (!areFingersGoing()) again.click();
});

// A phone's keyboard takes its room only after the field has the focus.
visualViewport.addEventListener("resize", () => visualViewport.scale === 1 && showAnswerField());

if (query("#controls")) {
  const shortcutsChoice = withStorage(() => localStorage.getItem(SHORTCUTS_KEY));
  setShortcuts(shortcutsChoice !== "false");
  const typedChoice = withStorage(() => sessionStorage.getItem(TYPED_KEY));
  setTyped(typedChoice ? typedChoice === "true" : query("#typed").open);
}
