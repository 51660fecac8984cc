// Share opens the device's sheet. Copy is always there, as some sheets cannot copy.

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
  if (target.id === "share-button") {
    try {
      return await navigator.share({ text: text.textContent });
    } catch (error) {
      if (error.name === "AbortError") return;
    }
  }
  status.textContent = (await copy(text)) ? status.dataset.copied : status.dataset.selected;
});

root.classList.toggle("can-share", "share" in navigator);
