// Drawing the play screen: what the server has confirmed, and the presses that it has not yet.

const WHAT_COMES_NEXT = "#controls .row:not([hidden]), #again button, #versus h2, #copy";

let confirmed = query("main").cloneNode(true);

function showPage(page) {
  const main = query("main", page);
  const isNewScreen = main.dataset.screen !== query("main").dataset.screen;
  confirmed = main;
  root.lang = page.documentElement.lang;
  document.title = page.title;
  update(query("header"), query("header", page));
  showConfirmed();
  if (isNewScreen) noteNewScreen();
  // An alert announces itself.
  announce(query("[role=alert]") ? "" : main.dataset.outcome);
  selectRefusedText();
  if (!query("#controls")) scrollTo(0, 0);
  const field = query("#answer:focus");
  if (field || isNewScreen) (field ?? query(WHAT_COMES_NEXT))?.scrollIntoView({ block: "nearest" });
}

function showConfirmed() {
  const main = confirmed.cloneNode(true);
  // The alert is spoken as it arrives, so the focus must not read it out again.
  for (const control of main.querySelectorAll("[aria-describedby=error]")) {
    control.removeAttribute("aria-describedby");
    control.setAttribute("aria-errormessage", "error");
  }
  if (query("#controls", main)) {
    query("#typed", main).open = query("#typed").open;
    query("[role=alert]")?.remove(); // a new node is announced even when its words repeat
    update(query("main"), main);
  } else {
    query("main").replaceWith(main);
  }
  if (!document.activeElement.offsetParent) query("#focus")?.focus({ preventScroll: true });
}

// Nodes are changed in place, or the focus and a tap begun before the answer would be lost.
function update(node, next) {
  if (node.isEqualNode(next)) return;
  if (!node.attributes || node.nodeName !== next.nodeName || node.id !== next.id) {
    return node.replaceWith(next);
  }
  for (const name of node.getAttributeNames()) {
    if (!next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const children = [...node.childNodes];
  const nextChildren = [...next.childNodes];
  nextChildren.forEach((child, at) => (children[at] ? update(children[at], child) : node.append(child)));
  for (const child of children.slice(nextChildren.length)) child.remove();
}

const panesOf = (side) => [...query(`#bridge [data-side=${side}]`).querySelectorAll("td")];
// How many steps are behind the player, or will be after a retry.
const stepsCrossed = () => Number(query("#controls").dataset.crossed);

function showFootprints(sides) {
  sides.forEach((side, at) => (panesOf(side)[stepsCrossed() + at].dataset.pending = ""));
}

// Clears the way and offers Up and Down at once, so that a quick first move has its button.
function showRetry() {
  for (const side of "UD") {
    for (const pane of panesOf(side).slice(stepsCrossed())) pane.dataset.mark = pane.textContent = "";
  }
  query("main").dataset.screen = "crossing";
  query("#commands").hidden = true;
  query("#moves").hidden = false;
  query("#messages").replaceChildren();
  noteNewScreen();
}

function showMessage(text, isError) {
  const message = paragraph(text);
  message.className = isError ? "message error" : "message";
  if (isError) message.setAttribute("role", "alert");
  else announce(text);
  query("#messages").replaceChildren(message);
}

function announce(text) {
  query("#announcer").replaceChildren(paragraph(text));
}

function paragraph(textContent) {
  return Object.assign(document.createElement("p"), { textContent });
}
