// Buttons, the bridge's rows, keys and typed answers all become presses.

const LETTERS = { ArrowUp: "U", ArrowDown: "D", KeyU: "U", KeyD: "D", KeyR: "R", KeyQ: "Q" };
const SHORTCUTS_KEY = "bridge-web-shortcuts";

function letterOf({ key, code }) {
  // A Latin key means what it says (AZERTY). In Hangul mode only its position tells.
  if (/^[ -~]$/.test(key)) return LETTERS[`Key${key.toUpperCase()}`];
  return LETTERS[key] ?? LETTERS[code];
}

function setShortcuts(isOn) {
  root.classList.toggle("shortcuts-on", isOn);
  query("#shortcuts").checked = isOn;
}

// A scroll or a pinch makes no click, so it makes no move.
addEventListener("click", (event) => {
  const { target } = event;
  const control = target.closest("[data-letter], [data-side]");
  if (control && query("#controls")) {
    event.preventDefault();
    press(control.dataset.letter ?? control.dataset.side);
  } else if (target.id === "shortcuts") {
    setShortcuts(target.checked);
    withStorage(() => localStorage.setItem(SHORTCUTS_KEY, target.checked));
  } else if (target.matches("#typed:not([open]) summary")) {
    event.preventDefault();
    query("#typed").open = true;
    query("#answer").focus();
  }
});

addEventListener("submit", (event) => {
  if (!event.target.closest("#typed")) return;
  event.preventDefault();
  const field = query("#answer");
  const isValid = isAnswer(field.value);
  if (press(field.value, isValid) && isValid) field.value = "";
  field.focus();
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

setShortcuts(withStorage(() => localStorage.getItem(SHORTCUTS_KEY)) !== "false");
