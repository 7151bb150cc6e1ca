// How old a figure is, and how the pages show that.
import { h } from "./dom.js";
import { DAY, HOUR, length, time } from "./words.js";

/** @typedef {import("./types").Feed} Feed */

/** The simulator's clock starts in the past, and runs fast until it has caught up. */
const SIMULATED_SYSTEM = "simulated";

/** An export can take minutes, so even the most frequent feed has figures of this age. */
const NEVER_OLD_MILLIS = HOUR / 6;

/**
 * The present, for one system's figures. A file that came just now may have been exported long ago, so only the
 * simulator may go by a clock of its own.
 * @param {Feed[]} feeds the system's
 * @param {string} now
 */
function clock(feeds, now) {
  const own = feeds.find(({ system, feed }) => system === SIMULATED_SYSTEM && feed === "space");
  return Date.parse(now) - (own ? Date.parse(own.arrival) - Date.parse(own.sampledAt) : 0);
}

/** Such as "3 min ago". @param {string} then @param {Feed[]} feeds @param {string} now */
export const ago = (then, feeds, now) => `${length(clock(feeds, now) - Date.parse(then))} ago`;

/**
 * A figure is old when its feed should have renewed it twice. Without a live feed, a space's is old after an hour, and
 * a table's after two days.
 * @param {string} sampledAt
 * @param {Feed[]} feeds the system's
 * @param {string} now
 * @param {string} [name] of the feed that brings it
 */
export function isOld(sampledAt, feeds, now, name = "space") {
  const live = feeds.find(({ feed }) => feed === name);
  const withoutFeed = name === "space" ? HOUR : 2 * DAY;
  const longest = live ? Math.max(NEVER_OLD_MILLIS, 2000 * live.intervalSeconds) : withoutFeed;
  return clock(feeds, now) - Date.parse(sampledAt) > longest;
}

/** A badge with a figure's own age. @param {string} sampledAt @param {Feed[]} feeds @param {string} now @param {string} [name] */
export function age(sampledAt, feeds, now, name = "space") {
  const old = isOld(sampledAt, feeds, now, name);
  const words = `${old ? "old: " : ""}sampled ${ago(sampledAt, feeds, now)}`;
  return h(`span.badge${old ? ".old" : ""}`, { title: time(sampledAt) }, words);
}

/** When a space runs out of room. @param {import("./types").Space} space @param {Feed[]} feeds @param {string} now */
export function outlook({ fill, forecast }, feeds, now) {
  if ((fill ?? 0) >= 1) return "out of room";
  if (!forecast) return "not foreseen";
  const left = Date.parse(forecast.fullAt) - clock(feeds, now);
  return left > 0 ? `in ${length(left)}` : `was due ${length(-left)} ago`;
}
