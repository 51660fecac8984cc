// Whatever is new on the board is brought into view, and told to a screen reader.

import { bringIntoView, keepFocus, query, queryAll } from "../page.js";
import { draw } from "./board.js";

const SPOKEN = "#unreadable, [data-say], #versus, #place";

// A screen reader has been given this question already, by the focus or by the announcer.
let questionHeard;

const questionIn = (page) => query("#question #focus", page)?.textContent.trim();

export function listenForFocus() {
  questionHeard = questionIn(document);
  addEventListener("focusin", ({ target }) => {
    if (target.id === "focus") questionHeard = questionIn(document);
  });
}

export function showAnswer(state) {
  // A new alert is announced even when its words repeat, so the old one goes first.
  query("[role=alert]")?.remove();
  // A refusal is shown at the field.
  if (state.confirmed.isRefusal) document.body.classList.add("typed");
  draw(state);
  if (!query("#controls")) scrollTo(0, 0);
  showAnswerField();
  query("#notice")?.focus({ preventScroll: true });
  bringIntoView("#notice");
  keepFocus();
  announce(newsIn(state.confirmed.page));
}

export function showRemark(state) {
  draw(state);
  if (state.remark === "stuck") bringIntoView("#stuck");
  showAnswerField();
  announce(query(`#${state.remark}`).textContent);
}

export function showCostOfQuitting(state) {
  draw(state);
  bringIntoView("#commands", "#cost");
  const how = query(".typed #quit-again") ?? query("[data-letter=Q] span");
  announce(`${query("#cost").textContent} ${how.textContent}`);
}

export function showAnswerField() {
  if (query("#answer:focus")) bringIntoView("#map", "#status", "#error", "#answer");
}

// The outcome comes first, and then the question, unless that has been heard.
function newsIn(page) {
  // An alert speaks for itself, and a notice is read out as it takes the focus.
  if (query("[role=alert]", page)) return "";
  if (query("#notice", page)) return query("#unreadable", page)?.textContent ?? "";
  const lines = queryAll(SPOKEN, page).map((line) => line.textContent.trim());
  const question = questionIn(page);
  if (question !== questionHeard) lines.push(question);
  questionHeard = question;
  return lines.filter(Boolean).join(" ");
}

// A new node is announced even when its words repeat.
function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  query("#announcer").replaceChildren(line);
}
