// The nickname is saved without leaving the page, and before anything is shared under it.

import { tryOnce } from "../network.js";
import { bringIntoView, query } from "../page.js";
import { layoutHeaders, showAfresh, showsSameResult } from "../refresh.js";
import { say } from "./status.js";

const SAY_SAVING_MS = 300;

let saving;

export const listenForNickname = () => addEventListener("submit", onSubmit);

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
  const options = { method: "POST", body, headers: layoutHeaders() };
  const answer = await tryOnce(form.getAttribute("action"), options);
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
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("#error")?.remove();
  // The answer has the nickname as the server took it, and says whether its field stays open.
  query("#name").removeAttribute("open");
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
  const wasBesideShare = event.target.closest(".beside-share");
  if (!(await saveName())) return;
  say("saved");
  const nearest = wasBesideShare ? "#copy" : "#name summary";
  (query(nearest) ?? query("#nickname")).focus({ preventScroll: true });
}
