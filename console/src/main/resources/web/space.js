import { age, ago } from "./age.js";
import { api, asked, Refused, recent, refusal, Unknown, url } from "./api.js";
import { ampBars } from "./charts.js";
import { h } from "./dom.js";
import { abortWords, episodeList } from "./episodes.js";
import { blamesAnAmp, facts, latestFigures } from "./facts.js";
import { glance, remedyCard } from "./glance.js";
import { alertCard, card, choice, halfCard, note, pageHead, table, tableUrl } from "./parts.js";
import { spaceChart, totalFailsFirst } from "./usage.js";
import { bytes, count, DAY, HOUR, known, sentence, time, whole } from "./words.js";

/** @typedef {import("./types").SpaceView & import("./types").Answer} SpaceView */
/** @typedef {import("./types").SpaceHistory & import("./types").Answer} SpaceHistory */

/** @type {[hours: number, label: string][]} */
const SPANS = [
  [1, "An hour"],
  [3, "3 hours"],
  [24, "A day"],
  [7 * 24, "A week"],
  [35 * 24, "5 weeks"],
  [90 * 24, "90 days"],
  [365 * 24, "A year"],
  [1096 * 24, "3 years"],
];

const subject = Object.fromEntries(["system", "database", "kind"].map((name) => [name, asked.get(name) ?? ""]));

/** @returns {Promise<import("./types").Page>} */
export async function space() {
  /** @type {SpaceView | Refused} */
  const view = await api(url("space", subject)).catch(refusal);
  if (view instanceof Unknown) return gone(view);
  if (view instanceof Refused) throw view;
  const { status, alerts, picture, feeds, now } = view;
  const past = await askForHistory(bestFit(view), status.sampledAt).catch(refusal);
  const title = `${status.database} ${status.kind}`;
  const missing = status.missingAmps > 0 ? ` ${status.missingAmps} of ${status.amps} AMPs did not report.` : "";
  const plan =
    status.kind === "perm" &&
    h("a", { href: url("capacity", { system: status.system, database: status.database }) }, "Capacity plan");
  const [gravest, ...others] = alerts;
  const calm = alerts.every(({ severity }) => severity === "info");
  const alarming = alerts.some((alert) => alert.severity !== "info" && blamesAnAmp(status, alert));
  const itsFacts = gravest && facts(view, gravest);
  const content = [
    pageHead(title, [`On ${status.system}.${missing} `, age(status.sampledAt, feeds, now), " ", plan]),
    calm && quiet(view, past),
    gravest && glance(gravest, itsFacts),
    latestFigures(view, Boolean(itsFacts)),
    picture && halfCard(["Each AMP", age(picture.sampledAt, feeds, now)], ...ampBars(status, picture, alarming)),
    chart(past, status),
    gravest && remedyCard(gravest),
    blame(view),
    ...others.map(alertCard),
    episodes(past),
  ];
  return { title, current: view.current && (past instanceof Refused || past.current), content };
}

/** A space that was dropped or forgotten still has its history. @param {Unknown} unknown */
async function gone(unknown) {
  const past = await askForHistory(90 * 24, "");
  if (past.points.length === 0 && past.episodeCount === 0 && !past.latestAbort && !asked.get("until")) throw unknown;
  const title = `${subject.database} ${subject.kind}`;
  const head = pageHead(title, [`On ${subject.system}. No sample of it is current: it may have been dropped.`]);
  return { title, current: past.current, content: [head, chart(past, undefined), episodes(past)] };
}

/** @param {number} hours unless the address names a length @param {string} sampledAt @returns {Promise<SpaceHistory>} */
const askForHistory = (hours, sampledAt) =>
  recent(
    url("space-history", { ...subject, length: asked.get("length") || `${hours}h`, until: asked.get("until") ?? "" }),
    sampledAt,
  );

/** In hours: enough to see the climb behind a forecast. Files come too seldom for one day to show much. @param {SpaceView} view */
function bestFit({ status, feeds }) {
  if (!status.forecast)
    return feeds.some(({ feed, intervalSeconds }) => feed === "space" && intervalSeconds <= 3600) ? 24 : 90 * 24;
  const wanted = (3 * (Date.parse(status.forecast.fullAt) - Date.parse(status.sampledAt))) / HOUR;
  return SPANS.map(([hours]) => hours).find((hours) => hours >= Math.max(2, wanted)) ?? 90 * 24;
}

/** @param {SpaceHistory | Refused} past @param {import("./types").Space | undefined} status */
function chart(past, status) {
  const section = status ? halfCard : card;
  if (past instanceof Refused) return section("History", note(sentence(past.message)));
  const [length, until] = [asked.get("length") ?? "", asked.get("until")];
  const failsFirst = !status || totalFailsFirst(status) ? "total" : "amp";
  const figure = asked.get("figure") ?? failsFirst;
  /** @type {[string, string][]} */
  const spans = SPANS.map(([hours, label]) => [`${hours}h`, label]);
  if (length && !spans.some(([value]) => value === length)) spans.unshift([length, length]);
  const [since, first] = [Date.parse(past.since), Date.parse(past.points[0]?.at ?? past.since)];
  const from = length ? since : Math.min(Math.max(since, first), Date.parse(past.until) - HOUR / 4);
  // The history is fetched after the status, and may hold a later sample that has overtaken its forecast.
  const overtaken = status && Date.parse(past.points.at(-1)?.at ?? past.until) > Date.parse(status.sampledAt);
  const heading = !until && !overtaken && figure === failsFirst ? status : undefined;
  return section(
    [
      "History",
      choice("figure", figure, [
        ["amp", "Hottest AMP"],
        ["total", "Total"],
      ]),
      choice("length", length, [["", "Best fit"], ...spans]),
    ],
    past.points.length > 0
      ? spaceChart(past, { total: figure === "total", from, heading })
      : note("No sample is kept of this time."),
    until && note(`Up to ${time(past.until)}. `, h("a", { href: url("space", subject) }, "Show the latest")),
  );
}

/** While at most advice fires, it tells of the last trouble, which is what the morning wants to know. @param {SpaceView} view @param {SpaceHistory | Refused} past */
function quiet({ status, feeds, now, alerts }, past) {
  if (alerts.length > 0 && (past instanceof Refused || (!past.latestAbort && past.episodeCount === 0)))
    return undefined;
  const state = status.ignored
    ? "The configuration exempts this space from alerts."
    : `No ${alerts.length > 0 ? "warning or critical" : "alert"} fires for this space now.`;
  if (past instanceof Refused) return card("Alerts", note(state, " Its past cannot be shown yet."));
  const [abort, episode] = [past.latestAbort, past.episodes[0]];
  const fresh = abort && Date.parse(now) - Date.parse(abort.at) < 3 * DAY;
  return card(
    "Alerts",
    abort &&
      h(
        fresh ? "p.critical" : "p",
        {},
        `Its last abort was ${ago(abort.at, feeds, now)}, at ${time(abort.at)}. ${abortWords(abort)}`,
      ),
    episode?.endedAt &&
      h(
        "p",
        {},
        `Its last alert, a ${episode.severity}, ended ${ago(episode.endedAt, feeds, now)}, at ${time(episode.endedAt)}.`,
      ),
    note(state),
  );
}

/** @param {SpaceHistory | Refused} past */
function episodes(past) {
  if (past instanceof Refused || past.episodeCount === 0) return undefined;
  const all = url("history", { system: subject.system ?? "", database: subject.database ?? "", span: "397d" });
  return card(
    "Episodes",
    episodeList(past.episodes),
    note(
      `${past.episodes.length < past.episodeCount ? `The newest ${past.episodes.length} of ` : ""}${count(past.episodeCount, "episode")}. `,
      h("a", { href: all }, "The database's history"),
    ),
  );
}

/** @param {SpaceView} view */
function blame({ status, picture, tables, feeds, now }) {
  if (status.kind === "perm") {
    return card(
      [
        `Tables on AMP ${tables[0]?.amp ?? status.hottestAmp}`,
        tables[0] && age(tables[0].sampledAt, feeds, now, "size"),
      ],
      tables.length === 0
        ? note("No recent table sizes are known for this database.")
        : table(tables, [
            ["Table", "", (row) => h("a", { href: tableUrl({ ...status, table: row.table }) }, row.table)],
            ["On this AMP", ".number", (row) => bytes(row.bytesOnAmp)],
            ["In all", ".number", (row) => known(row.status?.usedBytes, bytes)],
            ["Skew factor", ".number.wide", (row) => known(row.status?.skewFactor, whole)],
          ]),
    );
  }
  const session = picture?.session;
  return (
    status.kind === "spool" &&
    card(
      ["Session", session && age(picture.sampledAt, feeds, now)],
      session
        ? h(
            "p",
            {},
            `Session ${session.sessionNo} on host ${session.hostId} holds `,
            session.hotAmp < 0 ? "" : `${bytes(session.hotAmpSpoolBytes)} on AMP ${session.hotAmp}, and `,
            `${bytes(session.spoolBytes)} in all.`,
          )
        : note("No session is known to hold this spool."),
    )
  );
}
