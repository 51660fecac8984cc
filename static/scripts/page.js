// What every page needs. The scripts share one scope, and every form works without them.

const root = document.documentElement;
const query = (selector, within = document) => within.querySelector(selector);
const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

// Typing then replaces what was refused.
function selectRefusedText() {
  const field = query("[aria-invalid]");
  if (field && field.value === field.defaultValue) field.select();
  field?.scrollIntoView({ block: "nearest" });
}

// Replacing the entry makes it a GET, so Back and reload never send a form again.
// A notice has been read once it is shown.
const address = new URL(location);
address.searchParams.delete("notice");
history.replaceState(null, "", address);

// The back/forward cache may hold an earlier step.
addEventListener("pageshow", (event) => event.persisted && location.reload());

root.classList.add("script");
selectRefusedText();
