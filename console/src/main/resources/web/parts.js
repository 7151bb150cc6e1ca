import { alertBadges, alertButtons, whoIsOnIt } from "./actions.js";
import { asked, refresh, url } from "./api.js";
import { h } from "./dom.js";
import { problem, time } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./types").Alert} Alert */

/** @typedef {[name: string, value: string, classes?: string, detail?: string]} Figure */

/** Lets a long name wrap after its underscores and dots. @param {string} name */
export const wrapping = (name) =>
  name.split(/(?<=[_.])/).flatMap((part, index) => (index > 0 ? [h("wbr"), part] : [part]));

/** How every page begins. @param {string} title @param {Child[]} about a line under the title @param {...Child} tools */
export const pageHead = (title, about = [], ...tools) =>
  h("div.row.head", {}, h("div", {}, h("h1", {}, ...wrapping(title)), about.length > 0 && note(...about)), ...tools);

/** A title, or a title and the tools that stand beside it. @typedef {string | [title: string, ...tools: Child[]]} Heading */

/** @param {Heading} heading */
const cardHead = (heading) =>
  typeof heading === "string" ? h("h2", {}, heading) : h("div.row", {}, h("h2", {}, heading[0]), ...heading.slice(1));

/** @param {Heading} heading @param {...Child} children */
export const card = (heading, ...children) => h("section.card", {}, cardHead(heading), ...children);

/** Two of these stand side by side on a wide screen. @param {Heading} heading @param {...Child} children */
export const halfCard = (heading, ...children) => h("section.card.half", {}, cardHead(heading), ...children);

/** @param {...Child} children */
export const note = (...children) => h("p.note", {}, ...children);

/** @param {{system: string, database: string, kind: string}} space */
export const spaceUrl = ({ system, database, kind }) => url("space", { system, database, kind });

/** @param {{system: string, database: string, table: string}} table */
export const tableUrl = ({ system, database, table }) => url("tables", { system, database, table });

/** @param {string} label */
export const search = (label) =>
  h("input", { type: "search", name: "q", placeholder: label, "aria-label": label, value: asked.get("q") ?? "" });

/** @param {string} name @param {string} chosen @param {[value: string, label: string][]} options */
export const choice = (name, chosen, options) =>
  h(
    "select",
    { name, "aria-label": name },
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** Nothing if there is only one. @param {string} chosen @param {string[]} systems @param {boolean} [orAll] */
export const systemChoice = (chosen, systems, orAll = false) =>
  systems.length > 1 &&
  choice(
    "system",
    chosen,
    (orAll ? ["", ...systems] : systems).map((name) => [name, name || "All systems"]),
  );

/** Says that the address has picked one database, and links to all. Nothing if it has not. */
export function onlyDatabase() {
  const database = asked.get("database");
  const others = new URLSearchParams([...asked].filter(([name]) => name !== "database"));
  return database && h("span", {}, `Only ${database}. `, h("a", { href: `?${others}` }, "Show all"));
}

/** A row of a page's main figures. @param {Figure[]} all @param {string} [own] the row's classes */
export const figures = (all, own = ".card") =>
  h(
    `dl.figures${own}`,
    {},
    ...all.map(([name, value, classes = "", detail]) =>
      h("div", {}, h("dt", {}, name), h(`dd${classes}`, {}, value, detail && h("small.note", {}, detail))),
    ),
  );

/** @param {[kind: string, words: string][]} lines */
export const legend = (lines) =>
  h(
    "div.actions.note.legend",
    {},
    ...lines.map(([kind, words]) => {
      const mark =
        kind === "abort" ? h("path.abort", { d: "M2 3h10L7 12z" }) : h(`line.${kind}`, { x1: 0, x2: 14, y1: 7, y2: 7 });
      return h("span", {}, h("svg", { viewBox: "0 0 14 14" }, mark), words);
    }),
  );

/**
 * @template T
 * @typedef {[title: Child, classes: string, cell: (row: T) => Child, ofTitle?: import("./dom.js").Attributes]} Column
 */

/**
 * @template T
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 */
export function table(rows, columns) {
  const head = h(
    "tr",
    {},
    ...columns.map(([title, classes, , own]) => h(`th${classes}`, { scope: "col", ...own }, title)),
  );
  const body = rows.map((row) => h("tr", {}, ...columns.map(([, classes, cell]) => h(`td${classes}`, {}, cell(row)))));
  return h("div.scroll", {}, h("table", {}, h("thead", {}, head), h("tbody", {}, ...body)));
}

/** @param {Alert} alert @param {Child} title */
export function alertHead(alert, title) {
  return h(
    "div.row",
    {},
    h("div.actions", {}, h(`span.badge.${alert.severity}`, {}, alert.severity), title, ...alertBadges(alert)),
    alertButtons(alert),
    whoIsOnIt(alert),
  );
}

/** @param {Alert} alert */
export function remedy(alert) {
  const runbook = /^https?:/.test(alert.runbook) ? alert.runbook : `runbook#${alert.rule}`;
  return h(
    "div",
    {},
    h("pre", {}, alert.remedy),
    h("p.actions", {}, copyButton(alert.remedy), h("a", { href: runbook }, "Runbook")),
  );
}

/** @param {Alert} alert */
export const alertCard = (alert) =>
  h(
    "section.card",
    {},
    alertHead(alert, h("h2", {}, alert.rule)),
    h("p", {}, problem(alert)),
    note(
      `Firing since ${time(alert.startedAt)}: ${alert.reasons.join(", ")}. The figures are of ${time(alert.sampledAt)}.`,
    ),
    remedy(alert),
  );

let copied = "";

/** @param {string} sql */
export const copyButton = (sql) =>
  h("button", { type: "button", onclick: () => copy(sql) }, copied === sql ? "Copied" : "Copy the SQL");

/** It copies by a command, since browsers offer the Clipboard API only to pages with TLS. @param {string} sql */
function copy(sql) {
  const put = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", sql);
    event.preventDefault();
  };
  document.addEventListener("copy", put, { once: true });
  copied = document.execCommand("copy") ? sql : "";
  refresh();
  setTimeout(() => {
    copied = "";
  }, 1500);
}
