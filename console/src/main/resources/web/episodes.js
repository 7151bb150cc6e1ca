// Episodes, aborts and limit changes in words.
import { h } from "./dom.js";
import { note, spaceUrl } from "./parts.js";
import { bytes, count, HOUR, length, percent, problem, time } from "./words.js";

/** @typedef {import("./types").Episode} Episode */

/** @param {import("./types").Abort} abort */
export const abortWords = ({ errorCode, user, sessionNo }) =>
  `A request of ${user} in session ${sessionNo} aborted with error ${errorCode}.`;

/** Who held the space, as far as that is known. @param {import("./types").Figures | null} figures */
function figureWords(figures) {
  if (!figures) return "";
  const { hottestAmp, hottestAmpBytes, fill, session, tables } = figures;
  const holder = session ? ` Session ${session.sessionNo} held ${bytes(session.spoolBytes)} in all.` : "";
  const culprits = tables.length > 0 ? ` Its heaviest tables: ${tables.map(({ table }) => table).join(", ")}.` : "";
  return `The space was ${percent(fill)} full, with ${bytes(hottestAmpBytes)} on AMP ${hottestAmp}.${holder}${culprits}`;
}

const CAUSES = {
  skew: "The cause was skew: one AMP ran out while the others had room.",
  full: "An even spread would not have helped.",
  unknown: "The samples do not show the cause.",
};

/** Why a request aborted. @param {import("./types").PostMortem} why */
export function postMortemWords({ abort, figures, cause, enoughLimitBytes, enoughSkewPercent }) {
  const orSkew = enoughSkewPercent === null ? "" : `, or SKEW ${enoughSkewPercent},`;
  const enough =
    enoughLimitBytes &&
    `A limit of ${bytes(enoughLimitBytes)}${orSkew} would have held what it is known to have needed.`;
  return [abortWords(abort), figureWords(figures), CAUSES[cause], enough].filter(Boolean).join(" ");
}

/** @param {import("./types").LimitChange} change */
export function changeWords({ before, after }) {
  const limit =
    before.limitBytes !== after.limitBytes &&
    `limit went from ${bytes(before.limitBytes)} to ${bytes(after.limitBytes)}`;
  const skew =
    before.skewPercent !== after.skewPercent && `SKEW went from ${before.skewPercent} to ${after.skewPercent}`;
  return `The ${[limit, skew].filter(Boolean).join(", and the ") || "limits changed"}.`;
}

/** @param {Episode["deliveries"][number]} delivery */
function deliveryWords({ receiver, state, severity, reminder, outcome, at, lastAt, reason }) {
  const news = state === "resolved" ? "the end" : `the ${severity}`;
  const repeated = time(lastAt) === time(at) ? "" : `, last at ${time(lastAt)}`;
  if (outcome === "accepted") return `${receiver} was ${reminder ? "reminded" : "told"} of ${news}${repeated}.`;
  return `${receiver} ${outcome === "refused" ? "refused" : "could not be told of"} ${news}${repeated}: ${reason}`;
}

const ENDS = {
  cleared: "It cleared.",
  gone: "Its subject was gone.",
  forgotten: "Its subject was forgotten.",
  ignored: "The configuration exempted its subject.",
  unrecorded: "It had ended by now. The record of its end was lost.",
};

/** @param {import("./changetypes").Acknowledgement} given */
function acknowledgementEvents({ at, author, note, endedAt, ending }) {
  const how = ending === "worse" ? "ended, since the alert got worse" : "was taken back";
  return [
    { at, words: `${author} acknowledged it${note ? `: ${note}` : "."}` },
    ...(endedAt ? [{ at: endedAt, words: `The acknowledgement ${how}.` }] : []),
  ];
}

/** All that happened, in order. @param {Episode} episode */
function story({ severities, worst, holds, acknowledgements, deliveries, aborts, abortCount, changes, end }) {
  const events = [
    ...severities.map(({ at, severity }, index) => ({
      at,
      words: `It ${index === 0 ? "fired as" : "became"} a ${severity}.`,
    })),
    ...(worst.figures ? [{ at: worst.at, words: `${figureWords(worst.figures)} That was its worst.` }] : []),
    ...aborts.map(({ abort }) => ({ at: abort.at, words: abortWords(abort) })),
    ...holds.map(({ at, author, comment }) => ({
      at,
      words: author === null ? `A maintenance window held it back: ${comment}` : `${author} silenced it: ${comment}`,
    })),
    ...acknowledgements.flatMap(acknowledgementEvents),
    ...changes.map((change) => ({ at: change.at, words: changeWords(change) })),
    ...(end ? [{ at: end.at, words: ENDS[end.kind] }] : []),
    ...deliveries.map((delivery) => ({ at: delivery.at, words: deliveryWords(delivery) })),
  ].toSorted((one, other) => Date.parse(one.at) - Date.parse(other.at));
  return h(
    "details",
    {},
    h("summary", {}, "Story"),
    h(
      "ul.story",
      {},
      ...events.map(({ at, words }) => h("li", {}, h("span.note", {}, time(at)), h("span", {}, words))),
    ),
    abortCount > aborts.length && note(`And ${count(abortCount - aborts.length, "later abort")}.`),
  );
}

/** When each receiver first took the news. @param {Episode} episode */
function told({ deliveries, holds }) {
  const firsts = deliveries
    .filter(({ outcome, state }) => outcome === "accepted" && state === "firing")
    .filter(
      (one, index, all) =>
        all.findIndex((other) => other.receiver === one.receiver && other.severity === one.severity) === index,
    );
  if (firsts.length === 0)
    return holds.length > 0 ? "It was held back, and no receiver was told." : "No receiver was told.";
  return `Told: ${firsts.map(({ receiver, severity, at }) => `${receiver} of the ${severity} at ${time(at).slice(11)}`).join(", ")}.`;
}

/** The page of a space, with its chart around some time. @param {{system: string, database: string, kind: string}} space @param {string} from @param {string} to */
export function urlAround(space, from, to) {
  const hours = Math.max(2, Math.ceil((Date.parse(to) - Date.parse(from)) / HOUR));
  const until = new Date(Date.parse(to) + (hours * HOUR) / 2).toISOString();
  return `${spaceUrl(space)}&${new URLSearchParams({ length: `${3 * hours}h`, until })}`;
}

/** @param {Episode} episode */
function heading({ title, system, database, kind, startedAt, endedAt }) {
  if (database === null || kind === null) return h("strong", {}, title);
  const space = { system, database, kind };
  return h("a", { href: endedAt ? urlAround(space, startedAt, endedAt) : spaceUrl(space) }, title);
}

/** @param {Episode[]} episodes */
export const episodeList = (episodes) =>
  h(
    "ul.list",
    {},
    ...episodes.map((episode) => {
      const { severity, rule, startedAt, endedAt, abortCount, changes, holds, notReached } = episode;
      const lasted = endedAt ? `for ${length(Date.parse(endedAt) - Date.parse(startedAt))}` : "and still firing";
      return h(
        "li",
        {},
        h(
          "div.actions",
          {},
          h(`span.badge.${severity}`, {}, severity),
          heading(episode),
          h("span.note", {}, `${rule}, from ${time(startedAt)} ${lasted}`),
          abortCount > 0 && h("span.badge.warning", {}, count(abortCount, "abort")),
          notReached.length > 0 && h("span.badge.warning", {}, `${count(notReached.length, "receiver")} not reached`),
          changes.length > 0 && h("span.badge", {}, "limit changed"),
          holds.length > 0 && h("span.badge", {}, "silenced"),
          episode.acknowledgements.length > 0 && h("span.badge", {}, "acknowledged"),
        ),
        h("p", {}, problem({ ...episode, ...episode.worst })),
        note(told(episode)),
        story(episode),
      );
    }),
  );
