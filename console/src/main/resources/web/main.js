import { choose } from "./address.js";
import { alertPage } from "./alert.js";
import { Refused, Unavailable } from "./api.js";
import { capacity } from "./capacity.js";
import { find, h, morph } from "./dom.js";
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

/** @param {string} trouble empty if there is none */
function warn(trouble) {
  const banner = find("#banner", HTMLElement);
  if (banner.textContent !== trouble) banner.textContent = trouble;
  banner.hidden = trouble === "";
  main.classList.toggle("stale", trouble !== "");
}

/** @returns {Promise<import("./types").Page | undefined>} nothing if the service does not answer */
const ask = () =>
  page().catch((failure) => {
    if (!(failure instanceof Refused)) return void console.warn(failure);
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
addEventListener("refresh", update);
addEventListener("resize", update);
startSearch();
update();
