// After a refusal, each further step of the same run would be played one step early.
// So those steps are held back until the player has paused, however long the run goes on.

// A run of one step a second leaves no gap this long.
const PAUSE_MS = 1250;

// This says whether the refused run was typed. It is undefined while nothing is held back.
let isRunTyped;
let timer;

export const isHeldBack = (isTyped) => isRunTyped === isTyped;

export function beginHold(isTyped) {
  isRunTyped = isTyped;
  prolongHold();
}

export function prolongHold() {
  clearTimeout(timer);
  timer = setTimeout(endHold, PAUSE_MS);
}

export function endHold() {
  isRunTyped = undefined;
}
