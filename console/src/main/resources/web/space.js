import { api, asked } from "./api.js";
import { ampBars, trend } from "./charts.js";
import { h } from "./dom.js";
import { alertCard, card, choice, freshness, note, table, tableUrl } from "./parts.js";
import { bytes, known, outlook, percent, time, whole } from "./words.js";

/** @typedef {import("./types").SpaceView & import("./types").Answer} SpaceView */

/** @returns {Promise<import("./types").Page>} */
export async function space() {
  /** @type {SpaceView} */
  const view = await api(`space?${asked}`);
  const { status, alerts } = view;
  const title = `${status.database} ${status.kind}`;
  const missing = status.missingAmps > 0 ? ` ${status.missingAmps} of ${status.amps} AMPs did not report.` : "";
  const head = h(
    "div.row",
    {},
    h("div", {}, h("h1", {}, title), note(`On ${status.system}, sampled at ${time(status.sampledAt)}.${missing}`)),
    freshness(
      view.feeds.filter(({ feed }) => feed === "space"),
      status.sampledAt,
      view.now,
    ),
  );
  const quiet = note(
    status.ignored ? "The configuration exempts this space from alerts." : "No alert fires for this space.",
  );
  const [gravest = card("Alerts", quiet), ...others] = alerts.map(alertCard);
  const content = [head, figures(view), ...charts(view), gravest, blame(view), ...others];
  return { title, current: view.current, content };
}

/** @param {SpaceView} view */
function figures({ status, feeds, now, alerts }) {
  const severity = alerts[0]?.severity ?? "info";
  const figure = (/** @type {string} */ name, /** @type {string} */ value, classes = "") =>
    h("div", {}, h("dt", {}, name), h(`dd${classes}`, {}, value));
  return h(
    "dl.card.figures",
    {},
    figure("Fill", status.fill === null ? "no limit" : percent(status.fill), `.${severity}`),
    figure("Runs out", outlook(status, feeds, now), status.forecast ? `.${severity}` : ""),
    figure(`Hottest, AMP ${status.hottestAmp}`, bytes(status.hottestAmpBytes)),
    figure(`Total, of ${bytes(status.globalLimitBytes)}`, bytes(status.usedBytes)),
    figure(
      `Skew factor (SKEW ${status.skewPercent})`,
      status.skewFactor === null ? "unknown" : whole(status.skewFactor),
    ),
  );
}

/** @param {SpaceView} view */
function charts({ status, picture }) {
  if (!picture) return [];
  const hours = asked.get("hours") ?? "0";
  const spans = choice("hours", hours, [
    ["0", "Best fit"],
    ["3", "3 hours"],
    ["24", "A day"],
    ["168", "A week"],
    ["2160", "90 days"],
  ]);
  return [
    h(
      "section.card.half",
      {},
      h("div.row", {}, h("h2", {}, "Each AMP"), h("span.note", {}, `at ${time(picture.sampledAt)}`)),
      ...ampBars(status, picture),
    ),
    h("section.card.half", {}, h("div.row", {}, h("h2", {}, "Trend"), spans), ...trend(status, picture, Number(hours))),
  ];
}

/** @param {SpaceView} view */
function blame({ status, picture, tables }) {
  if (status.kind === "perm") {
    return card(
      `Tables on AMP ${tables[0]?.amp ?? status.hottestAmp}`,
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
      "Session",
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
