import { choose } from "./address.js";
import { alertPage } from "./alert.js";
import { Refused, SignedOut, Unavailable, unreadable } from "./api.js";
import { capacity } from "./capacity.js";
import { find, h, morph } from "./dom.js";
import { download } from "./downloads.js";
import { history } from "./history.js";
import { overview } from "./overview.js";
import { card } from "./parts.js";
import { startSearch } from "./search.js";
import { silences } from "./silences.js";
import { space } from "./space.js";
import { tables } from "./tables.js";
import { sentence, time } from "./words.js";

const UPDATE_MILLIS = 2000;

const page =
  Object.entries({ space, alert: alertPage, history, capacity, tables, silences }).find(([name]) =>
    location.pathname.endsWith(`/${name}`),
  )?.[1] ?? overview;
const main = find("main", HTMLElement);
let answeredAt = Date.now();
let latest = 0;
let timer = 0;

/** @param {string} staleness why the page is old; empty if it is not */
function warn(staleness) {
  const lacking =
    unreadable.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, "Some records cannot be read"),
      `Something may be missing: ${unreadable.join("; ")}.`,
    );
  const banner = find("#banner", HTMLElement);
  morph(banner, h("div", {}, staleness, lacking));
  banner.hidden = !staleness && !lacking;
  main.classList.toggle("stale", staleness !== "");
}

/** Only a new load of the page makes the browser ask for the password. @returns {import("./types").Page} */
function signIn() {
  const button = h("button.primary", { type: "button", onclick: () => location.reload() }, "Sign in again");
  const words = h("p", {}, "AmpWatch is running, but no longer takes the one that this browser has.");
  return { title: "Signed out", current: true, content: [card("The password has changed", words, button)] };
}

/** @returns {Promise<import("./types").Page | undefined>} nothing if the service does not answer */
const ask = () =>
  page().catch((failure) => {
    if (!(failure instanceof Refused)) return void console.warn(failure);
    if (failure instanceof SignedOut) return signIn();
    const heading = failure instanceof Unavailable ? "This cannot be shown yet" : "This cannot be shown";
    const content = [card(heading, h("p", {}, sentence(failure.message)))];
    return { title: "Not shown", current: !(failure instanceof Unavailable), content };
  });

async function update() {
  clearTimeout(timer);
  const turn = ++latest;
  const view = await ask();
  if (turn !== latest) return;
  if (view) {
    answeredAt = Date.now();
    document.title = `${view.title} · AmpWatch`;
    const wasEmpty = !main.querySelector("h1");
    morph(main, h("main", {}, ...view.content));
    // The browser looked for the address's anchor before there was any content.
    if (wasEmpty && location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
    warn(view.current ? "" : "The console is catching up with Kafka, or cannot reach it. What it shows may be old.");
  } else {
    document.title = "No answer · AmpWatch";
    warn(`AmpWatch has not answered since ${time(answeredAt)}. What is shown is from then.`);
  }
  timer = setTimeout(update, UPDATE_MILLIS);
}

for (const link of document.querySelectorAll("nav a")) {
  if (link instanceof HTMLAnchorElement && link.pathname === location.pathname) link.ariaCurrent = "page";
}
main.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
    choose({ [target.name]: target.value });
  }
});
main.addEventListener("click", download);
addEventListener("refresh", update);
addEventListener("resize", update);
startSearch();
update();
