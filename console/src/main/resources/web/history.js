import { asked, recent, url } from "./api.js";
import { h } from "./dom.js";
import { changeWords, episodeList, postMortemWords, urlAround } from "./episodes.js";
import { card, choice, figures, note, onlyDatabase, pageHead, search, spaceUrl, systemChoice, table } from "./parts.js";
import { count, HOUR, time } from "./words.js";

/** @typedef {import("./types").History & import("./types").Answer} History */

/** @type {[string, string][]} */
const SPANS = [
  ["night", "Last night"],
  ["1d", "A day"],
  ["7d", "A week"],
  ["30d", "A month"],
  ["397d", "13 months"],
  ["chosen", "From, to"],
];

/** @returns {Promise<import("./types").Page>} */
export async function history() {
  const span = asked.get("span") ?? "night";
  const [system = "", q = "", database = ""] = ["system", "q", "database"].map((name) => asked.get(name) ?? "");
  /** @type {History} */
  const view = await recent(url("history", { system, q, database, ...times(span) }));
  const { counts } = view;
  const content = [
    pageHead(
      "History",
      [`From ${time(view.since)} to ${time(view.until)}.`],
      h(
        "div.actions",
        {},
        choice("span", span, SPANS),
        ...(span === "chosen" ? [moment("From", "since", view.since), moment("To", "until", view.until)] : []),
        systemChoice(system, view.systems, true),
        onlyDatabase() || search("Filter by database"),
      ),
    ),
    figures([
      ["Episodes", count(counts.episodes)],
      ["Pages", count(counts.pages)],
      ["Pages with no abort or change", count(counts.idlePages)],
      ["Aborts", count(counts.aborts), counts.aborts > 0 ? ".critical" : ""],
      ["Limit changes", count(counts.changes)],
    ]),
    noisiest(view),
    card(
      "Episodes",
      view.episodes.length > 0 ? episodeList(view.episodes) : note("No alert fired in this time."),
      cut(view.episodes.length, counts.episodes),
    ),
    counts.aborts > 0 && aborts(view),
    counts.changes > 0 && changes(view),
  ];
  return { title: "History", current: view.current, content };
}

/** A night begins at 18:00 by this device's clock, and counts as the last one from midnight on. @param {string} span @returns {Record<string, string>} */
function times(span) {
  if (span === "night") {
    const evening = new Date(Date.now() - 24 * HOUR);
    evening.setHours(18, 0, 0, 0);
    return { since: evening.toISOString() };
  }
  if (span !== "chosen") return { length: span };
  const [since = "", until = ""] = ["since", "until"].map((name) => (asked.get(name) ? `${asked.get(name)}:00Z` : ""));
  // A span that is being typed is often reversed or in the year 2, and an error would take its fields away.
  const valid = (/** @type {string} */ at) => /^(19[7-9]|[2-8]\d\d)\d-/.test(at);
  const end = valid(until) && until >= "1971" ? until : "";
  return { since: valid(since) && since < (end || new Date().toISOString()) ? since : "", until: end };
}

/** @param {string} label @param {string} name @param {string} inForce */
const moment = (label, name, inForce) =>
  h(
    "label.actions.note",
    {},
    `${label}, UTC`,
    h("input", { type: "datetime-local", name, value: asked.get(name) ?? inForce.slice(0, 16) }),
  );

/** @param {number} shown @param {number} all */
const cut = (shown, all) =>
  shown < all && note(`The newest ${shown} of ${count(all)}. Narrow the span to see the others.`);

/** @param {History} view */
function noisiest({ noisiest }) {
  const repeated = noisiest.filter((noise) => noise.episodes > 1 || noise.idlePages > 0);
  return (
    repeated.length > 0 &&
    card(
      "The noisiest",
      table(repeated, [
        [
          "Subject",
          "",
          ({ title, system, database, kind }) =>
            database !== null && kind !== null ? h("a", { href: spaceUrl({ system, database, kind }) }, title) : title,
        ],
        ["Rule", ".wide", (row) => row.rule],
        ["Episodes", ".number.wide", (row) => count(row.episodes)],
        ["Pages", ".number", (row) => count(row.pages)],
        ["No abort or change", ".number", (row) => count(row.idlePages)],
        ["Aborts", ".number.wide", (row) => count(row.aborts)],
      ]),
      quieting(repeated),
    )
  );
}

/** An entry is shown as JSON, which is valid YAML whatever the name. @param {History["noisiest"]} noisiest */
function quieting(noisiest) {
  const items = noisiest.flatMap(({ title, proposal }) =>
    proposal
      ? [
          h(
            "li",
            {},
            h("p", {}, h("strong", {}, `${title}. `), proposal.note),
            proposal.entry && h("pre", {}, `- ${JSON.stringify(proposal.entry, null, 1).replace(/\n ?/g, " ")}`),
          ),
        ]
      : [],
  );
  return (
    items.length > 0 &&
    h("details", {}, h("summary", {}, "Thresholds that would quiet them"), h("ul.list", {}, ...items))
  );
}

/** @param {{system: string, database: string, kind: string}} space @param {string} at @param {string} words */
const event = (space, at, words) =>
  h(
    "li",
    {},
    h(
      "div.actions",
      {},
      h("a", { href: urlAround(space, at, at) }, `${space.database} ${space.kind} on ${space.system}`),
      h("span.note", {}, time(at)),
    ),
    h("p", {}, words),
  );

/** @param {History} view */
function aborts({ aborts, counts }) {
  const items = aborts.map((why) =>
    event({ ...why, database: why.abort.database }, why.abort.at, postMortemWords(why)),
  );
  return card("Aborts", h("ul.list", {}, ...items), cut(aborts.length, counts.aborts));
}

/** @param {History} view */
function changes({ changes, counts }) {
  const items = changes.map((change) => event(change, change.at, changeWords(change)));
  return card("Limit changes", h("ul.list", {}, ...items), cut(changes.length, counts.changes));
}
