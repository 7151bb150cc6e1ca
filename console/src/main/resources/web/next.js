// The overview's list of what fails next.
import { age, isOld, outlook } from "./age.js";
import { url } from "./api.js";
import { h } from "./dom.js";
import { peakOf } from "./facts.js";
import { halfCard, note, spaceUrl, wrapping } from "./parts.js";
import { bytes, count, percent, problem, time } from "./words.js";

/** @typedef {import("./types").Overview & import("./types").Answer} Overview */
/** @typedef {import("./types").Space} Space */

/** A system whose disks are full fails all its users, so it comes before any one space. @param {Overview} view */
export function whatFailsNext(view) {
  const disks = (/** @type {string} */ severity) =>
    view.fullDisks.filter((alert) => alert.severity === severity).map((alert) => diskItem(alert, view));
  const items = [...disks("critical"), ...view.next.map((space) => spaceItem(space, view)), ...disks("warning")];
  const more = view.nextCount - view.next.length;
  return halfCard(
    "What fails next",
    items.length > 0 ? h("ul.list", {}, ...items) : note("As last sampled, no space is full or about to be."),
    more > 0 && note(`And ${count(more, "more space")}.`),
  );
}

/** Nothing while the figure is fresh. @param {{system: string, sampledAt: string}} figure @param {Overview} view */
export function ageIfOld({ system, sampledAt }, view) {
  const feeds = feedsOf(system, view);
  return isOld(sampledAt, feeds, view.now) && age(sampledAt, feeds, view.now);
}

/** @param {string} system @param {Overview} view */
const feedsOf = (system, { systems }) => systems.find(({ name }) => name === system)?.feeds ?? [];

/** @param {import("./types").Alert} alert @param {Overview} view */
const diskItem = (alert, view) =>
  h(
    "li",
    {},
    h(
      "div.row.amount",
      {},
      h("a", { href: url("alert", { id: alert.id }) }, `All of ${alert.system}`),
      h(`strong.${alert.severity}`, {}, "disks filling"),
    ),
    note(problem(alert), " ", ageIfOld(alert, view)),
  );

/** @param {Overview["next"][number]} space @param {Overview} view */
function spaceItem(space, view) {
  const peak = peakOf(space);
  const figures = peak
    ? `AMP ${peak.amp} peaked at ${bytes(peak.ampBytes)}`
    : `AMP ${space.hottestAmp} has ${bytes(Math.max(0, space.ampLimitBytes - space.hottestAmpBytes))} left`;
  return h(
    "li",
    {},
    h(
      "div.row.amount",
      {},
      h("a", { href: spaceUrl(space) }, ...wrapping(`${space.database} ${space.kind}`)),
      h(space.critical ? "strong.critical" : "strong", {}, state(space, view)),
    ),
    note(
      `On ${space.system}, ${figures} of ${bytes(space.ampLimitBytes)}`,
      space.forecast && `; full at ${time(space.forecast.fullAt)}`,
      ". ",
      ageIfOld(space, view),
    ),
  );
}

/** @param {Space} space @param {Overview} view */
function state(space, view) {
  const fill = space.fill ?? 0;
  if (fill >= 1 || space.forecast) return outlook(space, feedsOf(space.system, view), view.now);
  if (space.abort) return "a job aborted";
  return peakOf(space) ? "peaked" : `${percent(fill)} full`;
}
