// What every page does on loading. Every form works without any of these modules.

import "./input.js";
import "./keys.js";
import "./thumbs.js";
import "./typed.js";
import "./share.js";
import "./daily.js";
import { query, root } from "./page.js";

// Replacing the entry makes it a GET, so Back and reload never send a form again.
// `location` would drop a user name from the address, and the browser would refuse the rest.
const address = new URL(document.URL);
for (const name of ["notice", "language", "typed", "form"]) address.searchParams.delete(name);
history.replaceState(null, "", address);

// The back/forward cache may hold an earlier step.
addEventListener("pageshow", (event) => event.persisted && location.reload());

root.classList.add("script");
// Typing then replaces what was refused.
const refused = query("[aria-invalid]");
refused?.select();
// A phone settles the page's width only as it first draws it.
requestAnimationFrame(() => (refused ?? query("#notice"))?.scrollIntoView({ block: "nearest" }));
