// The nickname is saved without leaving the page, and before anything is shared under it.

import { tryOnce } from "./network.js";
import { query } from "./page.js";
import { inTurn, showAfresh } from "./refresh.js";

const STATUS_MS = 8000;

let statusTimer;

// `news` names one of the status line's messages. Without it, the line is cleared.
export function say(news) {
  const status = query("#copy-status");
  status.textContent = news ? status.dataset[news] : "";
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => status.replaceChildren(), STATUS_MS);
}

// Resolves to whether the page's share text now carries the name that is in the field.
export async function saveName() {
  const typed = query("#nickname").value;
  const answer = await send(query("#naming"));
  if (!answer) {
    say("notSaved");
    return false;
  }
  if (!showsSameResult(answer.page)) {
    // Another tab or midnight has changed this screen. Sending the form shows how it stands now.
    query("#naming").submit();
    return false;
  }
  const hasBeenTypedIn = query("#nickname").value !== typed;
  if (hasBeenTypedIn) return saveName();
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("#error")?.remove();
  query("#name").open = query("#name", answer.page).open;
  showAfresh(query("main", answer.page));
  const field = query("#nickname");
  field.value = field.defaultValue;
  if (!query("#error")) return true;
  field.focus();
  field.scrollIntoView({ block: "nearest" });
  return false;
}

function send(form) {
  const body = new URLSearchParams(new FormData(form));
  return tryOnce(form.getAttribute("action"), { method: "POST", body });
}

function showsSameResult(page) {
  const turnIn = (within) => query("[name=turn]", within)?.value;
  const dayIn = (within) => query("main", within).dataset.day;
  const wasHandled = query("[data-notice=named], #error", page);
  const isSameMoment = turnIn(page) === turnIn(document) && dayIn(page) === dayIn(document);
  return wasHandled && query("#name", page) && isSameMoment;
}

addEventListener("submit", async (event) => {
  if (!event.target.closest("#name")) return;
  event.preventDefault();
  say();
  if (!(await inTurn(saveName))) return;
  say("saved");
  query("#name summary").focus({ preventScroll: true });
});
