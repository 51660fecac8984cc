// Starts the parts that this page has. Every form works without any of them.

import { startCountdown } from "./countdown.js";
import { bringIntoView, query, root } from "./page.js";
import { listenForClicks } from "./play/clicks.js";
import { listenForKeys } from "./play/keys.js";
import { listenForFocus } from "./play/news.js";
import { beginQueue } from "./play/queue.js";
import { listenForThumbs } from "./play/thumbs.js";
import { listenForTyping } from "./play/typed.js";
import { refreshOnReturn } from "./refresh.js";
import { listenForNickname } from "./sharing/nickname.js";
import { listenForSharing } from "./sharing/share.js";

// Replacing the entry makes it a GET, so Back and reload never send a form again.
// `location` would drop a user name from the address, and the browser would refuse the rest.
const address = new URL(document.URL);
for (const name of ["notice", "language", "typed", "form"]) address.searchParams.delete(name);
history.replaceState(null, "", address);
root.classList.add("script");

if (query("#controls")) {
  beginQueue(document.cloneNode(true));
  listenForClicks();
  listenForThumbs();
  listenForFocus();
  // The result's styles are added after the first paint, which they would otherwise hold back.
  requestAnimationFrame(() => document.head.append(query("#result-styles").content));
}
if (query(".stage")) {
  listenForKeys();
  listenForTyping();
}
listenForSharing();
listenForNickname();
refreshOnReturn();
startCountdown();

// Typing then replaces what was refused.
query("[aria-invalid]")?.select();
// A phone settles the page's width only as it first draws it.
requestAnimationFrame(() => bringIntoView("#notice", "[aria-invalid]"));
