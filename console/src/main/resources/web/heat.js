// The overview's heat map: a row for each of a system's fullest spaces, and a cell for each AMP.
import { api, asked, url } from "./api.js";
import { h } from "./dom.js";
import { ageIfOld } from "./next.js";
import { note, spaceUrl, systemChoice } from "./parts.js";
import { bytes, count, percent } from "./words.js";

/** @typedef {import("./types").Overview & import("./types").Answer} Overview */

/** Where each shade begins, in percent of the AMP limit. */
const SHADES = [0, 25, 50, 75, 90, 100];

/** The search in the header narrows it, through the address. @param {Overview} view @param {string} system */
export async function heatMap(view, system) {
  const [q = "", database = ""] = ["q", "database"].map((name) => asked.get(name) ?? "");
  /** @type {import("./types").Heat} */
  const map = await api(url("heat", { system, q, database }));
  const systems = view.systems.map(({ name }) => name);
  const all = h("a", { href: `${url("./", { system })}#heat` }, "Show all");
  const shades = SHADES.map((from, shade) =>
    h("span", {}, h("svg", { viewBox: "0 0 1 1" }, h(`rect.heat-${shade}`, { width: 1, height: 1 })), `${from}%`),
  );
  const cell = map.ampsPerCell > 1 ? `the fullest of ${map.ampsPerCell} AMPs` : "one AMP";
  return h(
    "section.card",
    { id: "heat" },
    h("div.row", {}, h("h2", {}, "Databases by AMP"), systemChoice(system, systems)),
    (q || database) && h("p", {}, `Only ${database || `names with “${q}”`}. `, all),
    h("div.heat-map", {}, ...map.rows.map((one) => row(one, view))),
    map.count > 0 && h("div.actions.note.legend", {}, ...shades),
    note(
      map.count > 0
        ? `A cell is ${cell} of ${map.amps}, as a share of the AMP limit. The fullest ${map.rows.length} of ${count(map.count, "space")}.`
        : `No space on ${system} ${q || database ? "matches" : "has a limit"}.`,
    ),
  );
}

/** A name is never cut, since those of one site often differ only at the end. @param {import("./types").Heat["rows"][0]} space @param {Overview} view */
function row({ status, cells }, view) {
  const old = ageIfOld(status, view);
  return h(
    old ? "a.heat.old" : "a.heat",
    { href: spaceUrl(status), title: `AMP ${status.hottestAmp} holds ${bytes(status.hottestAmpBytes)}` },
    h("span", {}, `${status.database} `, h("span.note", {}, status.kind), " ", old),
    strip(cells),
    h("span.number", {}, percent(status.fill ?? 0)),
  );
}

/** One path for each shade, since a page of single cells would be thousands of elements. @param {number[]} cells */
function strip(cells) {
  const shades = cells.map((cell) => SHADES.findLastIndex((from) => cell >= from));
  const size = cells.length > 50 ? 1 : 0.96;
  const paths = SHADES.map((_, shade) =>
    h(`path.heat-${shade}`, { d: shades.map((own, x) => (own === shade ? `M${x} 0h${size}v1H${x}z` : "")).join("") }),
  );
  return h(
    "svg",
    {
      viewBox: `0 0 ${Math.max(1, cells.length)} 1`,
      preserveAspectRatio: "none",
      "shape-rendering": "crispEdges",
      "aria-hidden": "true",
    },
    ...paths,
  );
}
