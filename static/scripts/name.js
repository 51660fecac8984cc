// The nickname is saved without leaving the page, and before anything is shared under it.

import { tryOnce } from "./network.js";
import { query } from "./page.js";
import { turnIn } from "./position.js";
import { showAfresh } from "./refresh.js";

const STATUS_MS = 8000;
const SAY_SAVING_MS = 300;

let statusTimer;
let saving;

// `news` names one of the status line's messages. Without it, the line is cleared.
export function say(news) {
  const status = query("#copy-status");
  status.textContent = news ? status.dataset[news] : "";
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => query("#copy-status")?.replaceChildren(), STATUS_MS);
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
  const timer = setTimeout(say, SAY_SAVING_MS, "saving");
  const answer = await send(query("#naming"));
  clearTimeout(timer);
  say();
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
  if (hasBeenTypedIn) return saveWhatIsTyped();
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("#error")?.remove();
  // The answer has the nickname as the server took it, and says whether its field stays open.
  query("#name").removeAttribute("open");
  // The status line says that it is saved.
  query("[data-notice=named]", answer.page)?.remove();
  showAfresh(answer.page);
  if (!query("#error")) return true;
  const field = query("#nickname");
  field.focus();
  field.scrollIntoView({ block: "nearest" });
  return false;
}

function send(form) {
  const body = new URLSearchParams(new FormData(form));
  return tryOnce(form.getAttribute("action"), { method: "POST", body });
}

function showsSameResult(page) {
  const dayIn = (within) => query("main", within).dataset.day;
  const wasHandled = query("[data-notice=named], #error", page);
  const isSameMoment = turnIn(page) === turnIn(document) && dayIn(page) === dayIn(document);
  return wasHandled && query("#name", page) && isSameMoment;
}

addEventListener("submit", async (event) => {
  if (!event.target.closest("#name")) return;
  event.preventDefault();
  say();
  const wasBesideShare = event.target.closest(".beside-share");
  if (!(await saveName())) return;
  say("saved");
  const nearest = wasBesideShare ? "#copy" : "#name summary";
  (query(nearest) ?? query("#nickname")).focus({ preventScroll: true });
});
