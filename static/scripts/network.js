// Asking the server for a page: once, or for as long as it takes.

import { query } from "./page.js";

const HANG_MS = 8000;
const LONGEST_PAUSE_MS = 3000;

let sending;
let pause = 0;
let wake;

async function fetchPage(path, options) {
  // The origin has no user name in it. The page's own address may, and `fetch` refuses that.
  const response = await fetch(location.origin + path, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (response.status >= 500 || !query("main[data-screen]", page)) throw new Error("no game page");
  return { page, isPlayed: response.ok && !response.redirected };
}

// Resolves to nothing if the request fails or hangs.
export async function tryOnce(path, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), HANG_MS);
  const answer = await fetchPage(path, { ...options, signal: controller.signal }).catch(() => {});
  clearTimeout(timer);
  return answer;
}

// The form's `turn` makes sending again safe.
export async function insist(path, options) {
  for (let failures = 0; ; failures++) {
    pause = Math.min(150 * 2 ** failures, LONGEST_PAUSE_MS);
    const controller = new AbortController();
    sending = controller;
    // Each try gets longer, so that the slowest link gets through in the end.
    const timer = setTimeout(() => controller.abort(), HANG_MS + 2000 * failures);
    const answer = await fetchPage(path, { ...options, signal: controller.signal }).catch(() => {});
    clearTimeout(timer);
    if (answer) return { ...answer, wasResent: failures > 0 };
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, pause);
    });
  }
}

export const stopPausing = () => wake?.();

addEventListener("online", () => {
  pause = 0;
  sending?.abort();
  stopPausing();
});
