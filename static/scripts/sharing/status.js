// The line that says how saving, sharing or copying went.

import { query } from "../page.js";

const SHOWN_MS = 8000;

let timer;

// `news` names one of the line's messages. Without it, the line is cleared.
export function say(news) {
  const status = query("#copy-status");
  if (status) status.textContent = news ? status.dataset[news] : "";
  clearTimeout(timer);
  if (news) timer = setTimeout(say, SHOWN_MS);
}
