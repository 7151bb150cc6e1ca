// How fresh each system's figures are.
import { age, ago, isOld } from "./age.js";
import { h } from "./dom.js";
import { halfCard } from "./parts.js";
import { count, length } from "./words.js";

/** @typedef {import("./types").Feed} Feed */

/** @param {import("./types").Overview["systems"]} systems @param {string} now */
export const feedsCard = (systems, now) =>
  halfCard("Feeds", h("ul.list", {}, ...systems.map((system) => item(system, now))));

/** @param {import("./types").Overview["systems"][number]} system @param {string} now */
function item({ name, spaces, feeds, sampledAt, oldestSampledAt: oldest }, now) {
  const withoutFeed = sampledAt && !feeds.some(({ feed }) => feed === "space");
  // A feed that goes on may have stopped bringing some of its spaces.
  const leftBehind = sampledAt && oldest && isOld(oldest, feeds, now) && !isOld(sampledAt, feeds, now);
  return h(
    "li",
    {},
    h(
      "div.row",
      {},
      h("strong", {}, name),
      h("span.note", {}, count(spaces, "space"), withoutFeed && ", no live feed"),
    ),
    h(
      "p.actions",
      {},
      ...feeds.map((feed) => badge(feed, feeds, now)),
      withoutFeed && age(sampledAt, feeds, now),
      leftBehind && h("span.badge.old", {}, `oldest space ${ago(oldest, feeds, now)}`),
    ),
  );
}

/** It tells the age of the figures, which may have been old when they came. @param {Feed} one @param {Feed[]} feeds @param {string} now */
function badge({ feed, sampledAt, arrival, intervalSeconds }, feeds, now) {
  const late = Date.parse(now) - Date.parse(arrival) > 2000 * intervalSeconds;
  const trouble = late ? ", late" : isOld(sampledAt, feeds, now, feed) && ", old";
  const title = `due every ${length(1000 * intervalSeconds)}`;
  return h(`span.badge${trouble ? ".old" : ""}`, { title }, `${feed} ${ago(sampledAt, feeds, now)}`, trouble);
}
