// Typed play: going between it and the buttons, and sending what has been typed.

import { showAnswerField } from "./board.js";
import { keepFocus, query, withStorage } from "./page.js";
import { press } from "./queue.js";

const STORAGE_KEY = "bridge-web-typed";

function setTyped(isTyped) {
  document.body.classList.toggle("typed", isTyped);
  withStorage(() => sessionStorage.setItem(STORAGE_KEY, isTyped));
  // A notice keeps the focus, which reads it out.
  if (!isTyped || query("#notice:focus") || !query("#answer:enabled")) return;
  query("#answer").focus({ preventScroll: true });
  showAnswerField();
}

addEventListener("click", (event) => {
  const link = event.target.closest("#type-it, #use-buttons");
  if (!link) return;
  event.preventDefault();
  setTyped(link.id === "type-it");
  keepFocus();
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

// A phone's keyboard takes its room only after the field has the focus.
visualViewport.addEventListener("resize", () => visualViewport.scale === 1 && showAnswerField());

if (query(".stage")) {
  const wasTyped = withStorage(() => sessionStorage.getItem(STORAGE_KEY)) === "true";
  setTyped(wasTyped || query(".typed") !== null);
}
