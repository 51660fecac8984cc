// Sending presses in the page's own form, so that the server plays them exactly once.

import { insist } from "../network.js";
import { query, root } from "../page.js";
import { leadsTo, positionIn } from "./position.js";

// Resolves to the server's answer, or to nothing if something in front of the game refuses.
export async function send(position, presses) {
  const letters = presses.map((press) => press.text);
  const form = query(presses[0].isTyped ? "#typed form" : "#controls", position.page);
  const path = form.getAttribute("action");
  const headers = { Prefer: "return=representation", "Bridge-Assets": root.dataset.assets };
  const body = new URLSearchParams(new FormData(form));
  body.set(query("#answer", position.page).name, letters[0]);
  body.set("then", letters.slice(1).join(""));

  const answer = await insist(path, { method: "POST", body, headers });
  if (!answer?.wasResent || !query("[data-notice=stale]", answer.page)) return answer;
  // An earlier sending may have been played, and only its answer lost.
  const current = await insist(path, { headers });
  const wasPlayed = current && leadsTo(position, letters.join(""), positionIn(current.page));
  return wasPlayed ? current : answer;
}

// After an upgrade of the game, its answer holds the instruction to reload.
export function reloadIfTold(page) {
  const instruction = query("main [http-equiv=refresh]", page);
  if (instruction) document.head.append(instruction);
  return instruction !== null;
}
