// Asking the server for a page: once, or for as long as it takes.

import { query } from "./page.js";

const HANG_MS = 8000;
const LONGEST_PAUSE_MS = 3000;

let sending;
let pause = 0;
let wake;

// These two ask for a wait. Any other 4xx would only be given again.
const STATUSES_THAT_PASS = [408, 429];

// Resolves to nothing for a refusal that is not one of the game's pages, such as a proxy's.
// Throws for a failure that may pass.
async function fetchPage(path, options, giveUpMs) {
  const controller = new AbortController();
  sending = controller;
  // Aborting a request that has been answered does nothing.
  setTimeout(() => controller.abort(), giveUpMs);
  // The origin has no user name in it. The page's own address may, and `fetch` refuses that.
  const response = await fetch(location.origin + path, { ...options, signal: controller.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const { status } = response;
  const isGamesPage = query("main[data-screen]", page) !== null;
  if (isGamesPage && !STATUSES_THAT_PASS.includes(status)) {
    return { page, status, isPlayed: response.ok && !response.redirected };
  }
  if (status < 400 || status >= 500 || STATUSES_THAT_PASS.includes(status)) {
    throw new Error("try again");
  }
}

// Resolves to nothing if the request fails or hangs.
export async function tryOnce(path, options) {
  const answer = await fetchPage(path, options, HANG_MS).catch(() => {});
  return answer?.status < 500 ? answer : undefined;
}

// The form's `turn` makes sending again safe. Resolves to nothing if that would be of no use.
export async function insist(path, options) {
  for (let failures = 0; ; failures++) {
    pause = Math.min(150 * 2 ** failures, LONGEST_PAUSE_MS);
    try {
      // Each try gets longer, so that the slowest link gets through in the end.
      const answer = await fetchPage(path, options, HANG_MS + 2000 * failures);
      return answer && { ...answer, wasResent: failures > 0 };
    } catch {
      await new Promise((resolve) => {
        wake = resolve;
        setTimeout(resolve, pause);
      });
    }
  }
}

export const stopPausing = () => wake?.();

addEventListener("online", () => {
  pause = 0;
  sending?.abort();
  stopPausing();
});
