// The search in the header. It is a combobox: the focus stays in the field while the arrow keys choose a result.
import { age, isOld } from "./age.js";
import { api, Refused, url } from "./api.js";
import { find, h } from "./dom.js";
import { spaceUrl, tableUrl } from "./parts.js";
import { count, percent, sentence } from "./words.js";

/** @typedef {import("./types").Found & import("./types").Answer} Found */
/** @typedef {[href: string, name: string, ...about: import("./dom.js").Child[]]} Result */

/** A request is made once the typing has paused for so long. */
const PAUSE_MILLIS = 150;

const field = find("#search", HTMLInputElement);
const popup = find("#search-popup", HTMLElement);
const list = find("#search-results", HTMLElement);
const status = find("#search-status", HTMLElement);

/** Counts the changes of the field, so that the answer for an earlier text is dropped. */
let latest = 0;
let searching = Promise.resolve();

export function startSearch() {
  field.addEventListener("input", begin);
  field.addEventListener("focus", begin);
  field.addEventListener("blur", close);
  field.addEventListener("keydown", onKey);
  // Otherwise a click on a result would first take the focus, and so close the list.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => field.blur());
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}

function begin() {
  const q = field.value.trim();
  if (q === "") close();
  else searching = lookUp(q, ++latest);
}

function close() {
  latest++;
  show([], "");
}

/** @param {string} q @param {number} turn */
async function lookUp(q, turn) {
  await new Promise((paused) => setTimeout(paused, PAUSE_MILLIS));
  if (turn !== latest) return;
  try {
    /** @type {Found} */
    const found = await api(url("search", { q }));
    const shown = groups(found, q);
    const none = shown.length === 0 ? "No system, database or table has this in its name." : "";
    if (turn === latest) show(shown, found.current ? none : "The console is catching up, so names may be missing.");
  } catch (failure) {
    if (turn === latest) show([], failure instanceof Refused ? sentence(failure.message) : "AmpWatch does not answer.");
  }
}

/** @param {KeyboardEvent} event */
async function onKey(event) {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
  if (event.key === "Escape") {
    // A second Escape empties the field, as in any other.
    if (!popup.hidden) event.preventDefault();
    return close();
  }
  event.preventDefault();
  if (popup.hidden) begin();
  // Keys that come faster than the answer must not act on the results of an earlier text.
  const turn = latest;
  await searching;
  if (turn !== latest) return;
  const links = [...list.querySelectorAll("a")];
  const at = links.findIndex((link) => link.ariaSelected === "true");
  if (event.key === "Enter") links[at]?.click();
  else select(links.at((at + (event.key === "ArrowDown" ? 1 : -1)) % links.length));
}

/** @param {HTMLAnchorElement | null | undefined} chosen */
function select(chosen) {
  for (const link of list.querySelectorAll("a")) link.ariaSelected = String(link === chosen);
  if (chosen) field.setAttribute("aria-activedescendant", chosen.id);
  else field.removeAttribute("aria-activedescendant");
  chosen?.scrollIntoView({ block: "nearest" });
}

/** @param {Element[]} shown @param {string} words */
function show(shown, words) {
  list.replaceChildren(...shown);
  status.textContent = words;
  list.hidden = shown.length === 0;
  popup.hidden = list.hidden && words === "";
  field.ariaExpanded = String(!list.hidden);
  select(list.querySelector("a"));
}

/** The group whose first result has just the name that was typed comes first, since Enter opens it. @param {Found} found @param {string} q */
function groups(found, q) {
  const isExact = (/** @type {string | undefined} */ name) => name?.toUpperCase() === q.toUpperCase();
  const tableNames = [found.tables[0]?.table, found.databases[0]?.database];
  const all = [
    { title: "Systems", exact: isExact(found.systems[0]), results: systems(found) },
    { title: "Databases", exact: isExact(found.spaces[0]?.database), results: spaces(found, q) },
    { title: "Tables", exact: tableNames.some(isExact), results: tables(found, q) },
  ];
  return all
    .filter(({ results }) => results.length > 0)
    .sort((one, other) => Number(other.exact) - Number(one.exact))
    .map(({ title, results }) =>
      h(
        "div",
        { role: "group", "aria-label": title },
        h("div.note", { "aria-hidden": "true" }, title),
        ...results.map(([href, name, ...about], index) =>
          h("a", { href, role: "option", id: `found-${title}-${index}`, tabindex: -1 }, name, h("small", {}, ...about)),
        ),
      ),
    );
}

/** @param {Found} found @returns {Result[]} */
const systems = (found) => found.systems.map((system) => [`${url("./", { system })}#heat`, system, "Its heat map"]);

/** @param {Found} found @param {string} q @returns {Result[]} */
function spaces({ spaces, spaceCounts, feeds, now }, q) {
  /** @type {Result[]} */
  const results = spaces.map((space) => {
    const own = feeds.filter(({ system }) => system === space.system);
    const old = isOld(space.sampledAt, own, now) && age(space.sampledAt, own, now);
    const fill = space.fill === null ? "" : `, ${percent(space.fill)} full `;
    return [spaceUrl(space), space.database, `${space.kind} on ${space.system}${fill}`, old];
  });
  for (const [system, all] of Object.entries(spaceCounts)) {
    if (all > spaces.filter((space) => space.system === system).length) {
      results.push([`${url("./", { system, q })}#heat`, `More on ${system}`, `${count(all, "space")}, as a heat map`]);
    }
  }
  return results;
}

/** @param {Found} found @param {string} q @returns {Result[]} */
function tables({ databases, tables, moreTables }, q) {
  /** @type {Result[]} */
  const ofDatabases = databases.map(({ system, database, tables }) => [
    url("tables", { system, database }),
    `Tables of ${database}`,
    `${count(tables, "table")} on ${system}`,
  ]);
  /** @type {Result[]} */
  const single = tables.map((table) => [tableUrl(table), `${table.database}.${table.table}`, `on ${table.system}`]);
  if (moreTables) single.push([url("tables", { q }), "More tables", "on all systems"]);
  const databaseFirst = databases[0]?.database.toUpperCase() === q.toUpperCase();
  return databaseFirst ? [...ofDatabases, ...single] : [...single, ...ofDatabases];
}
