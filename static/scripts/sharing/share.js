// Share opens the device's sheet. Copy is always there, as some sheets cannot copy.

import { bringIntoView, query, root } from "../page.js";
import { isFormInUse } from "../refresh.js";
import { saveName } from "./nickname.js";
import { say } from "./status.js";

let sheetsOpen = 0;

export function listenForSharing() {
  root.classList.toggle("can-share", "share" in navigator);
  addEventListener("click", onClick);
}

// Resolves to whether the sheet dealt with it. A press while one is open is refused, and no failure.
async function share(text) {
  sheetsOpen++;
  try {
    await navigator.share({ text: text.textContent });
    return true;
  } catch (error) {
    return sheetsOpen > 1 || ["AbortError", "InvalidStateError"].includes(error.name);
  } finally {
    sheetsOpen--;
  }
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text.textContent);
    return true;
  } catch {
    // Plain HTTP has no clipboard object, but the older command works there.
    getSelection().selectAllChildren(text);
    return document.execCommand("copy");
  }
}

async function onClick({ target }) {
  // A browser that translates the page wraps its text, so the target may be inside the button.
  const button = target.closest("#send-result, #copy, #show-preview");
  if (!button) return;
  root.classList.add("shows-preview");
  if (button.id === "show-preview") return query("#preview").focus();
  say();
  // A refused nickname is sent again even once it is emptied, which takes its error away.
  const mustSave = isFormInUse();
  // Any other wait would use up the tap that a browser needs for sharing or copying.
  if (mustSave && !(await saveName())) return;

  const text = query(".copyable");
  const wantsSheet = button.id === "send-result";
  if (wantsSheet && (await share(text))) return;
  // Sharing and copying need a recent tap, and some browsers forget one while the name is saved.
  if (wantsSheet && mustSave) return say("pressAgain");
  if (await copy(text)) return say("copied");
  if (mustSave) return say("pressAgain");
  say("selected");
  bringIntoView(".copyable");
}
