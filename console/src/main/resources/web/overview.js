import { api, asked, url } from "./api.js";
import { h } from "./dom.js";
import { feedsCard } from "./feeds.js";
import { ageIfOld, whatFailsNext } from "./next.js";
import { alertHead, card, note, pageHead, search, spaceUrl, systemChoice } from "./parts.js";
import { bytes, count, percent, problem } from "./words.js";

/** @typedef {import("./types").Overview & import("./types").Answer} Overview */

/** Where each shade of the heat map begins, in percent of the AMP limit. */
const SHADES = [0, 25, 50, 75, 90, 100];

/** @returns {Promise<import("./types").Page>} */
export async function overview() {
  /** @type {Overview} */
  const view = await api("overview");
  const system = asked.get("system") ?? view.next[0]?.system ?? view.systems[0]?.name;
  if (system === undefined) {
    const empty = card(
      "No telemetry yet",
      h("p", {}, "Nothing is being watched. Configure a Teradata system, or hand over an export:"),
      h("pre", {}, "ampwatch import FILE"),
    );
    // A system that has never reported is known only by its alert.
    const content = [pageHead("Overview"), view.alerts.length > 0 && alerts(view), empty];
    return { title: "Overview", current: view.current, content: view.current ? content : [] };
  }
  const { critical = 0, warning = 0 } = view.counts;
  const title =
    critical + warning > 0 ? `${critical} critical, ${count(warning, "warning")}` : "No warnings or criticals";
  const content = [
    pageHead(title),
    whatFailsNext(view),
    feedsCard(view.systems, view.now),
    alerts(view),
    await heat(view, system),
  ];
  return { title, current: view.current, content };
}

/** These rules judge each sample, so their words are as old as the latest one. */
const SAMPLED_RULES = ["space-limit", "system-space", "leftover-spool", "space-skew", "peak-pinned"];

/** @param {Overview} view */
function alerts(view) {
  const { alerts, counts } = view;
  const items = alerts.map((alert) => {
    const { id, system, database, kind, rule } = alert;
    const link =
      database !== null && kind !== null
        ? h("a", { href: spaceUrl({ system, database, kind }) }, `${database} ${kind} on ${system}`)
        : h("a", { href: url("alert", { id }) }, `${rule} on ${system}`);
    const old = SAMPLED_RULES.includes(rule) && ageIfOld(alert, view);
    return h("li", {}, alertHead(alert, link), h("p", {}, problem(alert), " ", old));
  });
  const more = Object.values(counts).reduce((sum, some) => sum + some, 0) - alerts.length;
  return card(
    "Firing alerts",
    items.length > 0 ? h("ul.list", {}, ...items) : note("Nothing fires."),
    more > 0 && note(`And ${count(more, "less grave one")}.`),
  );
}

/** @param {Overview} view @param {string} system */
async function heat({ systems }, system) {
  /** @type {import("./types").Heat} */
  const map = await api(url("heat", { system, q: asked.get("q") ?? "" }));
  const rows = map.rows.map(({ status, cells }) =>
    h(
      "a.heat",
      {
        href: spaceUrl(status),
        title: `${status.database}: AMP ${status.hottestAmp} holds ${bytes(status.hottestAmpBytes)}`,
      },
      h("span", {}, `${status.database} `, h("span.note", {}, status.kind)),
      strip(cells),
      h("span", {}, percent(status.fill ?? 0)),
    ),
  );
  const shades = SHADES.map((from, shade) =>
    h("span", {}, h("svg", { viewBox: "0 0 1 1" }, h(`rect.heat-${shade}`, { width: 1, height: 1 })), `${from}%`),
  );
  const cell = map.ampsPerCell > 1 ? `the fullest of ${map.ampsPerCell} AMPs` : "one AMP";
  return h(
    "section.card",
    {},
    h(
      "div.row",
      {},
      h("h2", {}, "Databases by AMP"),
      search("Find a database"),
      systemChoice(
        system,
        systems.map(({ name }) => name),
      ),
    ),
    h("div", {}, ...rows),
    rows.length > 0 && h("div.actions.note.legend", {}, ...shades),
    note(
      rows.length > 0
        ? `A cell is ${cell} of ${map.amps}, as a share of the AMP limit. The fullest ${rows.length} of ${count(map.count, "space")}.`
        : "No space matches.",
    ),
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
