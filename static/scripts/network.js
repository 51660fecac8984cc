// Asking the server for a page: once, or for as long as it takes.

import { query } from "./page.js";

const HANG_MS = 8000;
const LONGEST_PAUSE_MS = 3000;
// These two ask for a wait. Any other 4xx would only be given again.
const STATUSES_THAT_PASS = [408, 429];

let endPause;

// A request is given up when it hangs, or when the device has found another network.
function abortSignal(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  addEventListener("online", () => controller.abort(), { signal: controller.signal });
  return controller.signal;
}

// Resolves to nothing for a refusal that is not one of the game's pages, such as a proxy's.
// Throws for a failure that may pass.
async function fetchPage(path, options, signal) {
  // The origin has no user name in it. The page's own address may, and `fetch` refuses that.
  const response = await fetch(location.origin + path, { ...options, signal });
  const { status, redirected } = response;
  if (STATUSES_THAT_PASS.includes(status)) throw new Error("try again");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (query("main[data-screen]", page)) return { page, status, redirected };
  if (status < 400 || status >= 500) throw new Error("no game page");
}

// Resolves to nothing if the request fails or hangs.
export async function tryOnce(path, options) {
  const answer = await fetchPage(path, options, abortSignal(HANG_MS)).catch(() => {});
  return answer?.status < 500 ? answer : undefined;
}

// The form's `turn` makes sending again safe. Resolves to nothing if that would be of no use.
export async function insist(path, options) {
  for (let failures = 0; ; failures++) {
    // Each try gets longer, so that the slowest link gets through in the end.
    const signal = abortSignal(HANG_MS + 2000 * failures);
    try {
      const answer = await fetchPage(path, options, signal);
      return answer && { ...answer, wasResent: failures > 0 };
    } catch {
      if (!signal.aborted) await pause(Math.min(150 * 2 ** failures, LONGEST_PAUSE_MS), signal);
    }
  }
}

function pause(ms, signal) {
  return new Promise((resolve) => {
    endPause = resolve;
    signal.addEventListener("abort", resolve);
    setTimeout(resolve, ms);
  });
}

export const stopPausing = () => endPause?.();
