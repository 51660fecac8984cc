// Share opens the device's sheet. Copy is always there, as some sheets cannot copy.

import { query, root } from "./page.js";

let sheetsOpen = 0;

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

addEventListener("click", async ({ target }) => {
  if (!target.matches("#share-button, #copy")) return;
  const text = query(".copyable");
  const status = query("#copy-status");
  status.textContent = "";
  if (target.id === "share-button" && (await share(text))) return;
  status.textContent = (await copy(text)) ? status.dataset.copied : status.dataset.selected;
});

root.classList.toggle("can-share", "share" in navigator);
