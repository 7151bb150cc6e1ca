import { age, isOld } from "./age.js";
import { asked, recent, url } from "./api.js";
import { h } from "./dom.js";
import { growthChart } from "./growth.js";
import {
  card,
  choice,
  copyButton,
  figures,
  halfCard,
  note,
  pageHead,
  search,
  spaceUrl,
  systemChoice,
  table,
  tableUrl,
  wrapping,
} from "./parts.js";
import { bytes, count, DAY, day, known, percent, rate, time } from "./words.js";

/** @typedef {import("./types").Capacity} Capacity */
/** @typedef {import("./types").SystemCapacity} System */
/** @typedef {import("./types").Trend} Trend */

/** @type {[string, string][]} */
const ORDERS = [
  ["date", "First to run out"],
  ["growth", "Fastest growing"],
  ["reclaimable", "Most to reclaim"],
  ["used", "Largest"],
];

/** @returns {Promise<import("./types").Page>} */
export async function capacity() {
  const filter = Object.fromEntries(["system", "q", "database", "sort"].map((name) => [name, asked.get(name) ?? ""]));
  /** @type {Capacity & import("./types").Answer} */
  const view = await recent(url("capacity", filter));
  const { system, current } = view;
  if (!system?.at) {
    const empty = card(
      "No history of perm yet",
      h("p", {}, "It begins with the first sample. To have the past too:"),
      h("pre", {}, "ampwatch import FILE"),
    );
    return {
      title: "Capacity",
      current,
      content: [pageHead("Capacity", [], systemChoice(system?.system ?? "", view.systems)), empty],
    };
  }
  const title = `Capacity of ${filter.database ? (view.databases[0]?.database ?? filter.database) : system.system}`;
  const whole = h("a", { href: url("capacity", { system: system.system }) }, system.system);
  // A plan goes by whole days, so it is old only when a daily feed would be.
  const old = isOld(system.at, [], view.now, "day") && age(system.at, [], view.now, "day");
  const head = pageHead(
    title,
    [...(filter.database ? ["Perm on ", whole] : ["Perm"]), `, as of ${time(system.at)}. `, old],
    !filter.database && systemChoice(system.system, view.systems),
  );
  const now = Date.parse(system.at);
  const parts = filter.database ? oneDatabase(view, system, now) : wholeSystem(view, system, now);
  return { title, current, content: [head, ...parts, unread(view, system)] };
}

/** @param {Capacity} view @param {System} system @param {number} now */
function wholeSystem(view, system, now) {
  const { capacityBytes, usedBytes, spoolReserveBytes, trend, days } = system;
  const script = url("api/reclaim.sql", { system: system.system });
  return [
    figures([
      [`Used, of ${bytes(capacityBytes)}`, bytes(usedBytes)],
      ["Growth a day", known(trend.growthBytesPerDay, rate)],
      ["Runs out", date(trend, now), urgency(trend, now)],
      ["Databases full in 30 days", count(view.fullWithin30Days), view.fullWithin30Days > 0 ? ".warning" : ""],
      ["Reclaimable now", bytes(system.reclaimable.idleBytes)],
    ]),
    growth(trend, now, days.length > 0 && growthChart("The system's perm", days, trend.runOut, spoolReserveBytes ?? 0)),
    spool(system),
    reclaimable(system.reclaimable, system.reclaimable.idleBytes > 0 && h("a.button", { href: script }, "Statements")),
    databases(view, system, now),
    view.owners.length > 0 && owners(view, now),
  ];
}

/** @param {Capacity} view @param {System} system @param {number} now */
function oneDatabase({ databases: [one], days }, { system }, now) {
  if (!one) return [card("Not known", note("The plan has no database of this name. It may have been dropped."))];
  const { database, owner, limitBytes, usedBytes, fill, trend, statements } = one;
  return [
    figures([
      [`Used, of ${bytes(limitBytes)}`, bytes(usedBytes)],
      ["Fill, with skew", known(fill, percent)],
      ["Growth a day", known(trend.growthBytesPerDay, rate)],
      ["Runs out", date(trend, now), urgency(trend, now)],
      ["Owner", owner ?? "–"],
    ]),
    growth(trend, now, days.length > 0 && growthChart(`The perm of ${database}`, days, trend.runOut, 0)),
    reclaimable(
      one.reclaimable,
      h("a", { href: spaceUrl({ system, database, kind: "perm" }) }, "Its AMPs and episodes"),
    ),
    halfCard(
      "Statements",
      ...(statements
        ? [h("pre", {}, statements), h("p", {}, copyButton(statements))]
        : [note("No allocation is idle.")]),
    ),
  ];
}

/** @param {Trend} trend @param {number} now */
function date({ runOut, shape }, now) {
  if (!runOut) return shape === "too_short" ? "not yet known" : "not foreseen";
  return Date.parse(runOut.fullAt) <= now ? "now" : day(runOut.fullAt);
}

/** @param {Trend} trend @param {number} now */
function range({ runOut }, now) {
  if (!runOut || Date.parse(runOut.fullAt) <= now) return "";
  return `${day(runOut.earliest)} ${runOut.latest ? `to ${day(runOut.latest)}` : "or later"}`;
}

/** @param {Trend} trend @param {number} now */
const urgency = ({ runOut }, now) => (runOut && Date.parse(runOut.fullAt) <= now + 30 * DAY ? ".warning" : "");

/** @param {Trend} trend @param {number} now @param {import("./dom.js").Child} chart */
function growth(trend, now, chart) {
  const { bytesPerDayOver30Days: month, bytesPerDayOver90Days: quarter, bytesPerDayOver365Days: year } = trend;
  const rates = Object.entries({ 30: month, 90: quarter, 365: year }).flatMap(([days, perDay]) =>
    perDay === null ? [] : `${rate(perDay)} over ${days} days`,
  );
  const where = trend.runOut?.hottestAmpFirst ? ", first on its hottest AMP" : "";
  const words =
    trend.shape === "too_short"
      ? `A history of ${count(trend.historyDays, "day")} is too short for a rate or a date. Import older exports or PDCR's totals.`
      : rates.length > 0 && `A day, without steps and cycles: ${rates.join(", ")}.`;
  return card(
    "Growth",
    h("p", {}, words, range(trend, now) && ` It runs out about ${date(trend, now)}${where} (${range(trend, now)}).`),
    chart,
  );
}

/** @param {string} title @param {[name: string, value: number | null][]} rows @param {import("./dom.js").Child} tool @param {string} words */
const amounts = (title, rows, tool, words) =>
  halfCard(
    [title, tool],
    h(
      "ul.list",
      {},
      ...rows.map(([name, value]) => h("li.row.amount", {}, h("span", {}, name), h("strong", {}, known(value, bytes)))),
    ),
    note(words),
  );

/** @param {System} system */
function spool({ capacityBytes, usedBytes, spoolReserveBytes }) {
  const free = Math.max(0, capacityBytes - usedBytes);
  const left = spoolReserveBytes === null ? null : free - spoolReserveBytes;
  const short = left !== null && left < 0;
  return amounts(
    "Free space against spool",
    [
      ["Free", free],
      ["Spool and temp lately needed at one time", spoolReserveBytes],
      [short ? "Short by" : "Left to grow into", left === null ? null : Math.abs(left)],
    ],
    short && h("span.badge.warning", {}, "spool would not fit"),
    left === null
      ? "No spool has been sampled, so the date leaves no room for it."
      : "Spool and temp come out of the free perm.",
  );
}

/** @param {import("./types").Reclaimable} parts @param {import("./dom.js").Child} tool */
const reclaimable = ({ idleBytes, skewBytes, unreadBytes }, tool) =>
  amounts(
    "Reclaimable",
    [
      ["Idle allocation", idleBytes],
      ["Lost to skew", skewBytes],
      ["In tables that nobody reads", unreadBytes],
    ],
    tool,
    "The statements take back the idle allocation. The other two need work on tables.",
  );

/**
 * @template {{limitBytes: number, usedBytes: number, trend: Trend, reclaimable: import("./types").Reclaimable}} T
 * @param {number} now
 * @returns {[string, string, (row: T) => import("./dom.js").Child][]}
 */
const columns = (now) => [
  ["Allocated", ".number.wide", (row) => bytes(row.limitBytes)],
  ["Used", ".number.wide", (row) => bytes(row.usedBytes)],
  ["Shape", ".wide", (row) => row.trend.shape.replace("_", " ")],
  ["Growth a day", ".number", (row) => known(row.trend.growthBytesPerDay, rate)],
  ["Runs out", ".number", ({ trend }) => h(`span${urgency(trend, now)}`, {}, trend.runOut ? date(trend, now) : "–")],
  ["Range", ".number.wide.note", (row) => range(row.trend, now)],
  ["Reclaimable", ".number.wide", (row) => known(row.reclaimable.idleBytes || null, bytes)],
];

/** @param {number} shown @param {number} all @param {string} thing */
const counted = (shown, all, thing) => `${shown < all ? `The first ${shown} of ` : ""}${count(all, thing)}.`;

/** @param {Capacity} view @param {System} system @param {number} now */
const databases = (view, { system }, now) =>
  card(
    ["Databases", search("Filter by name"), choice("sort", asked.get("sort") ?? "date", ORDERS)],
    view.count > 0 &&
      table(view.databases, [
        [
          "Database",
          "",
          ({ database }) => h("a", { href: url("capacity", { system, database }) }, ...wrapping(database)),
        ],
        ...columns(now),
      ]),
    note(view.count > 0 ? counted(view.databases.length, view.count, "database") : "No database matches."),
  );

/** @param {Capacity} view @param {number} now */
const owners = ({ owners, ownerCount }, now) =>
  card(
    "Owners",
    table(owners, [["Owner", "", (row) => `${row.owner} and ${count(row.databases)} more`], ...columns(now)]),
    note(
      counted(owners.length, ownerCount, "owner"),
      " Each counts all that it owns, and its date supposes that perm is moved among them.",
    ),
  );

/** @param {Capacity} view @param {System} system */
const unread = ({ unreadTables }, { system }) =>
  unreadTables.length > 0 &&
  card(
    "The largest tables that nobody reads",
    table(unreadTables, [
      ["Table", "", (row) => h("a", { href: tableUrl({ system, ...row }) }, `${row.database}.${row.table}`)],
      ["Size", ".number", (row) => bytes(row.bytes)],
      ["Unread since", ".number", (row) => day(row.unreadSince)],
    ]),
  );
