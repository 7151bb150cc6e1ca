// The Tables page: the advice for a whole system, the COLLECT script, and the list that filters, sorts and pages.

import { choose } from "./address.js";
import { age, isOld } from "./age.js";
import { api, asked, url } from "./api.js";
import { collectCard } from "./collect.js";
import { COLUMNS, tableLink } from "./columns.js";
import { h } from "./dom.js";
import { alertHead, card, choice, note, pageHead, remedy, search, systemChoice, table } from "./parts.js";
import { tablePage } from "./table.js";
import { bytes, count, known, problem, time } from "./words.js";

/** @typedef {import("./types").Tables & import("./types").Answer} Tables */
/** @typedef {Tables["tables"][0]} Row */
/** @typedef {{system: string, database: string, q: string, rule: string}} Filter */
/** @typedef {{sort: string, order: string}} Sorting */

const TITLE = "Tables and statistics";
const NAME = { sort: "name", title: "Table", isWord: true };
const IMPACT = { sort: "impact", title: "Impact", isWord: false };
const SORTS = [IMPACT, NAME, ...COLUMNS];

/** @param {string} name */
const given = (name) => asked.get(name) ?? "";

/** @returns {Promise<import("./types").Page>} */
export async function tables() {
  const [system, database] = [given("system"), given("database")];
  if (system && database && given("table")) return tablePage({ system, database, table: given("table") });
  const filter = { system, database, q: given("q"), rule: given("rule") };
  const sorting = { sort: given("sort") || (filter.rule === "table-skew" ? "waste" : "impact"), order: given("order") };
  /** @type {[Tables, {databases: string[]}]} */
  const [view, { databases }] = await Promise.all([
    api(url("tables", { ...filter, ...sorting, offset: given("offset") })),
    api(url("table-databases", { system })),
  ]);
  if (view.systems.length === 0) {
    const empty = card(
      "No tables yet",
      h("p", {}, "They come with the collector's daily round, or with an export of DBC.TableSizeV or DBC.StatsV."),
    );
    return { title: TITLE, current: view.current, content: view.current ? [pageHead(TITLE), empty] : [] };
  }
  const onlySystem = view.systems.length === 1 ? view.systems[0] : undefined;
  const content = [
    pageHead(TITLE),
    filters(view, filter, databases),
    ...view.advice.map(advice),
    await collectCard({ ...filter, system: system || (onlySystem ?? "") }, String(view.count)),
    list(view, filter, sorting),
  ];
  return { title: TITLE, current: view.current, content };
}

/** @param {Tables} view @param {Filter} filter @param {string[]} databases */
function filters(view, filter, databases) {
  /** A name from the address is offered even if it is not known, so that the field shows the filter in force. */
  const among = (/** @type {string} */ name, /** @type {string[]} */ all) => {
    const own = all.find((one) => one.toUpperCase() === name.trim().toUpperCase()) ?? name;
    return { own, names: own === "" || all.includes(own) ? all : [own, ...all] };
  };
  const anyOr = (/** @type {"database" | "rule"} */ field, /** @type {string[]} */ all, /** @type {string} */ any) => {
    const { own, names } = among(filter[field], all);
    return choice(
      field,
      own,
      ["", ...names].map((name) => [name, name || any]),
    );
  };
  const systems = among(filter.system, view.systems);
  return h(
    "div.actions.filters",
    {},
    systemChoice(systems.own, systems.names, true),
    anyOr("database", databases, "All databases"),
    anyOr("rule", view.rules, "All tables"),
    search("Filter by name"),
  );
}

/** It is folded to one line, so that the list stays in sight. @param {import("./types").Alert} alert */
const advice = (alert) =>
  h(
    "details.card.advice",
    {},
    h(
      "summary",
      {},
      `${alert.rule === "amp-sample" ? "Sampling all AMPs would pay" : alert.rule} on ${alert.system} `,
      alert.silencedUntil && h("span.badge.quiet", {}, "silenced"),
    ),
    alertHead(alert, h("h2", {}, alert.rule)),
    h("p", {}, problem(alert)),
    remedy(alert),
  );

/** @param {Tables} view @param {Filter} filter @param {Sorting} sorting */
function list(view, filter, sorting) {
  const sortChoice = choice(
    "sort",
    sorting.sort,
    SORTS.map(({ sort, title }) => [sort, `By ${sort === "name" ? sort : title.toLowerCase()}`]),
  );
  const csv = h("a.button", { href: url("api/tables.csv", { ...filter, ...sorting }) }, "CSV");
  const unlisted = ` ${count(view.unlisted, "table")} of less impact cannot be listed here, nor be in a download: the console holds 50,000. The search above finds them all.`;
  return h(
    "section.card",
    { id: "list" },
    h("div.row", {}, h("h2", {}, count(view.count, "table")), h("span.narrow", {}, sortChoice), view.count > 0 && csv),
    pager(view),
    view.tables.length > 0 && rows(view, filter, sorting),
    view.tables.length > 0 && pager(view),
    note(
      view.count > 0
        ? `Impact is the bytes that ${filter.rule || "a table's worst finding"} puts at stake. Waste is what the other AMPs lack to match the hottest.`
        : "No table matches.",
      view.unlisted > 0 && unlisted,
    ),
  );
}

/** Nothing if all tables are shown. @param {Tables} view */
function pager({ count: all, offset, pageSize, tables }) {
  const link = (/** @type {string} */ words, /** @type {number} */ to) =>
    h("a.button", { href: `${url("", { ...Object.fromEntries(asked), offset: String(to) })}#list` }, words);
  const end = offset + tables.length;
  return (
    tables.length < all &&
    h(
      "p.row",
      {},
      h(
        "span.note",
        {},
        end > offset ? `${count(offset + 1)} to ${count(end)} of ${count(all)}` : "The list has ended.",
      ),
      offset > 0 && link("Previous", Math.max(0, Math.min(offset, all) - pageSize)),
      end < all && link("Next", end),
    )
  );
}

/** A phone shows one figure: the one that the list is sorted by. @param {Tables} view @param {Filter} filter @param {Sorting} sorting */
function rows(view, filter, sorting) {
  const onPhone = sorting.sort === "name" ? "impact" : sorting.sort;
  /**
   * @param {{sort: string, title: string, isWord?: boolean}} which
   * @param {(row: Row) => import("./dom.js").Child} cell
   * @returns {import("./parts.js").Column<Row>}
   */
  const column = ({ sort, title, isWord }, cell) => {
    const ascending = sorting.order ? sorting.order === "asc" : isWord;
    const reversed = ascending ? "desc" : "asc";
    const onclick = () => choose({ sort, order: sort === sorting.sort ? reversed : "" });
    return [
      h("button", { type: "button", onclick }, title),
      (isWord ? "" : ".number") + (sort === "name" || sort === onPhone ? "" : ".wide"),
      cell,
      { "aria-sort": sort === sorting.sort && (ascending ? "ascending" : "descending") },
    ];
  };
  return table(view.tables, [
    column(NAME, (row) => name(row, view, !filter.system && view.systems.length > 1)),
    column(IMPACT, (row) => known(row.ruleImpact || null, bytes)),
    ...COLUMNS.map((one) => column(one, one.text)),
  ]);
}

/** @param {Row} row @param {Tables} view @param {boolean} withSystem */
function name(row, { feeds, now }, withSystem) {
  const own = feeds.filter(({ system }) => system === row.system);
  return h(
    "div.actions",
    {},
    tableLink(row),
    withSystem && h("span.note", {}, `on ${row.system}`),
    ...row.findings.map(({ rule, silencedUntil, inMaintenance }) => {
      const quiet = silencedUntil ? "silenced" : inMaintenance && "in maintenance";
      const title = silencedUntil !== null && `until ${time(silencedUntil)}`;
      return quiet ? h("span.badge.quiet", { title }, `${rule}, ${quiet}`) : h("span.badge", {}, rule);
    }),
    isOld(row.sampledAt, own, now, "size") && age(row.sampledAt, own, now, "size"),
  );
}
