// A table's name and figures, for the lists of tables and for a table's own page.
import { h } from "./dom.js";
import { tableUrl } from "./parts.js";
import { bytes, known, percent, whole } from "./words.js";

/** @typedef {import("./types").Table} Table */

/** A long name breaks between its words. @param {Table} table */
export const tableLink = (table) =>
  h(
    "a",
    { href: tableUrl(table) },
    ...`${table.database}.${table.table}`.split(/(?<=[._])/).flatMap((word) => [word, h("wbr")]),
  );

/**
 * `sort` is the column's name in the API. Words are sorted upwards at first, and figures downwards.
 * @type {{sort: string, title: string, isWord?: boolean, text: (table: Table) => string}[]}
 */
export const COLUMNS = [
  { sort: "size", title: "Size", text: (table) => known(table.usedBytes, bytes) },
  { sort: "waste", title: "Waste", text: (table) => known(table.wastedBytes, bytes) },
  { sort: "skew", title: "Skew factor", text: (table) => known(table.skewFactor, whole) },
  {
    sort: "statistics",
    title: "Statistics",
    isWord: true,
    text: (table) => table.statistics + (table.sampledOnSkew ? ", sampled" : "") + (table.staging ? ", staging" : ""),
  },
  {
    sort: "changed",
    title: "Changed",
    text: (table) => known(table.changedRatio, (share) => (share >= 10 ? "over 999%" : percent(share))),
  },
  { sort: "sample", title: "AMP sample", isWord: true, text: (table) => table.sample ?? "–" },
];
