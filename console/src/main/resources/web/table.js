// The page of one table.
import { age, isOld } from "./age.js";
import { api, asked, Refused, recent, refusal, url } from "./api.js";
import { COLUMNS } from "./columns.js";
import { h } from "./dom.js";
import { glance, remedyCard } from "./glance.js";
import { alertCard, card, choice, figures, note, pageHead } from "./parts.js";
import { tableChart } from "./usage.js";
import { sentence } from "./words.js";

/** @typedef {{system: string, database: string, table: string}} Subject */

/** @param {Subject} subject @returns {Promise<import("./types").Page>} */
export async function tablePage(subject) {
  const length = asked.get("length") ?? "90d";
  /** @type {[import("./types").OneTable & import("./types").Answer, import("./types").TableHistory | Refused]} */
  const [{ status, feeds, alerts, now, current }, past] = await Promise.all([
    api(url("table", subject)),
    recent(url("table-history", { ...subject, length })).catch(refusal),
  ]);
  const { system, database, table } = status ?? subject;
  const title = `${database}.${table}`;
  if (!status) {
    return { title, current, content: [pageHead(title), unknown(subject, current), size(past, length)] };
  }
  const others = h("a", { href: url("tables", { system, database }) }, `All tables of ${database}`);
  const quiet = status.ignored ? "A threshold entry ignores this table." : "Nothing fires for this table.";
  const [gravest, ...lesser] = alerts;
  const content = [
    pageHead(title, [`On ${system}. `, age(status.sampledAt, feeds, now, "size"), " ", others]),
    gravest && glance(gravest),
    figures(
      COLUMNS.map(({ title, text }) => [title, text(status)]),
      isOld(status.sampledAt, feeds, now, "size") ? ".card.old" : ".card",
    ),
    size(past, length),
    gravest && remedyCard(gravest),
    ...lesser.map(alertCard),
    alerts.length === 0 && card("Findings", note(status.firing.join(", ") || quiet)),
  ];
  return { title, current, content };
}

/** Only a console that is up to date can tell that a table does not exist. @param {Subject} subject @param {boolean} current */
const unknown = ({ system, table }, current) =>
  current
    ? card(
        "No such table is known",
        h("p", {}, `It may have been dropped, or never reported on ${system}.`),
        h("a", { href: url("tables", { q: table }) }, "Look for its name on all systems"),
      )
    : card("This cannot be shown yet", h("p", {}, "The console has not caught up with Kafka."));

/** Only large tables have a history. @param {import("./types").TableHistory | Refused} past @param {string} length */
function size(past, length) {
  if (past instanceof Refused) return card("Size by the day", note(sentence(past.message)));
  const spans = choice("length", length, [
    ["90d", "90 days"],
    ["365d", "A year"],
    ["1096d", "3 years"],
  ]);
  return past.points.length > 0 && card(["Size by the day", spans], tableChart(past));
}
