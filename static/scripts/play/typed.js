// Typed play: going between it and the buttons, and pressing what has been typed.

import { keepFocus, query, withStorage } from "../page.js";
import { showAnswerField } from "./news.js";
import { press } from "./queue.js";

const STORAGE_KEY = "bridge-web-typed";

export function listenForTyping() {
  const wasTyped = withStorage(() => sessionStorage.getItem(STORAGE_KEY)) === "true";
  setTyped(wasTyped || query(".typed") !== null);
  addEventListener("click", onClick);
  addEventListener("click", leaveTypedBehind);
  addEventListener("submit", onSubmit);
  // A phone's keyboard takes its room only after the field has the focus.
  visualViewport.addEventListener("resize", () => visualViewport.scale === 1 && showAnswerField());
}

function setTyped(isTyped) {
  document.body.classList.toggle("typed", isTyped);
  withStorage(() => sessionStorage.setItem(STORAGE_KEY, isTyped));
  // A notice keeps the focus, which reads it out.
  if (!isTyped || query("#notice:focus")) return;
  query("#answer")?.focus({ preventScroll: true });
  showAnswerField();
}

function onClick(event) {
  const link = event.target.closest("#type-it, #use-buttons");
  if (!link) return;
  event.preventDefault();
  setTyped(link.id === "type-it");
  keepFocus();
}

// A page that was drawn for typed play has `typed` in its links, which would open it again.
function leaveTypedBehind({ target }) {
  const link = target.closest("a[href*='typed=']:not(#type-it)");
  if (!link || query(".typed")) return;
  const address = new URL(link.href);
  address.searchParams.delete("typed");
  link.href = address;
}

function onSubmit(event) {
  if (!event.target.closest("#typed")) return;
  event.preventDefault();
  const field = query("#answer");
  const text = field.value;
  field.value = "";
  field.focus();
  press(text, true);
}
