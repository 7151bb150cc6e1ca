import { api, asked, url } from "./api.js";
import { h } from "./dom.js";
import { feedsCard } from "./feeds.js";
import { heatMap } from "./heat.js";
import { ageIfOld, whatFailsNext } from "./next.js";
import { alertHead, card, note, pageHead, spaceUrl, wrapping } from "./parts.js";
import { count, problem } from "./words.js";

/** @typedef {import("./types").Overview & import("./types").Answer} Overview */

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
    await heatMap(view, system),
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
        ? h("a", { href: spaceUrl({ system, database, kind }) }, ...wrapping(`${database} ${kind} on ${system}`))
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
