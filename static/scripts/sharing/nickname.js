// The nickname is saved without leaving the page, and before anything is shared under it.

import { tryOnce } from "../network.js";
import { bringIntoView, query } from "../page.js";
import { showAfresh, showsSameResult } from "../refresh.js";
import { say } from "./status.js";

const SAY_SAVING_MS = 300;

let saving;

export function listenForNickname() {
  addEventListener("click", openFold);
  addEventListener("submit", onSubmit);
}

// The field may open below a phone's screen. Focusing it during the tap also brings up the keyboard.
function openFold(event) {
  if (!event.target.closest("#name:not([open]) summary")) return;
  event.preventDefault();
  query("#name").open = true;
  query("#nickname").focus();
}

// Resolves to whether the page's share text now carries the name that is in the field.
export function saveName() {
  // A second press waits for the same request.
  saving ??= saveWhatIsTyped().finally(() => {
    saving = undefined;
  });
  return saving;
}

async function saveWhatIsTyped() {
  const typed = query("#nickname").value;
  const form = query("#naming");
  const body = new URLSearchParams(new FormData(form));
  const timer = setTimeout(say, SAY_SAVING_MS, "saving");
  const answer = await tryOnce(form.getAttribute("action"), { method: "POST", body });
  clearTimeout(timer);
  say();
  if (!answer) {
    say("notSaved");
    return false;
  }
  const wasHandled = query("[data-notice=named], #error", answer.page);
  if (!wasHandled || !showsSameResult(answer.page)) {
    // Another tab or midnight has changed this screen. Sending the form shows how it stands now.
    form.submit();
    return false;
  }
  const hasBeenTypedIn = query("#nickname").value !== typed;
  if (hasBeenTypedIn) return saveWhatIsTyped();
  // A page that is scrolled to its end would slide under the finger if it lost a refusal's height.
  document.body.style.minHeight = `${document.body.offsetHeight}px`;
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("#error")?.remove();
  // This notice would push Share and Copy down, and the floating line says as much.
  query("[data-notice=named]", answer.page)?.remove();
  showAfresh(answer.page);
  if (!query("#error")) return true;
  query("#nickname").focus();
  bringIntoView("#error", "#nickname");
  return false;
}

async function onSubmit(event) {
  if (!event.target.closest("#name")) return;
  event.preventDefault();
  say();
  if (!(await saveName())) return;
  say("saved");
  const nearest = query(".beside-share") ? "#copy" : "#name summary";
  query(nearest).focus({ preventScroll: true });
}
