// The card that says what the COLLECT script of the listed tables holds and leaves out, and sets its limits.
import { asked, Refused, recent, refusal, url } from "./api.js";
import { tableLink } from "./columns.js";
import { h } from "./dom.js";
import { card, note, table } from "./parts.js";
import { bytes, count, known, sentence } from "./words.js";

/** @typedef {import("./types").Script} Script */

const TITLE = "COLLECT script";

/** @param {Record<string, string>} filter @param {string} version a change of it asks anew at once */
export async function collectCard(filter, version) {
  if (!filter.system) return card(TITLE, note("Choose a system for its script."));
  const [maxStatements = "", maxScan = ""] = ["maxStatements", "maxScan"].map((name) => asked.get(name)?.trim() ?? "");
  const parameters = { ...filter, maxStatements, maxScan };
  /** @type {Script | Refused} */
  const script = await recent(url("statistics", parameters), version).catch(refusal);
  const limits = h(
    "div.actions.limits",
    {},
    field("Most tables", { name: "maxStatements", value: maxStatements, placeholder: "100", inputmode: "numeric" }),
    field("Scan budget", { name: "maxScan", value: maxScan, placeholder: "e.g. 2TB" }),
  );
  // The fields keep their place beside a refusal, since most sizes are malformed while they are being typed.
  if (script instanceof Refused) return card([TITLE], limits, h("p.critical", { role: "status" }, refused(script)));
  const download = h("a.button", { href: url("api/statistics.sql", parameters) }, "Download the script");
  return card(
    [TITLE, script.scanned.tables > 0 && download],
    limits,
    h("p", { role: "status" }, contents(script)),
    script.tablesLeftOut.length > 0 && leftOut(script, maxScan !== ""),
  );
}

/** @param {string} label @param {import("./dom.js").Attributes} attributes */
const field = (label, attributes) => h("label", {}, `${label} `, h("input", { ...attributes, autocomplete: "off" }));

/** In the words of the fields. @param {Refused} failure */
const refused = ({ message }) =>
  sentence(message.replace(/^maxScan/, "the scan budget").replace(/^maxStatements/, "the number of tables"));

/** @param {import("./types").Tally} tally */
const size = ({ tables, bytes: sum, unsized }) =>
  unsized === tables ? "an unknown size" : `${bytes(sum)}${unsized > 0 ? " or more" : ""}`;

/** @param {Script} script */
function contents({ scanned, leftOut, staging }) {
  const needed = scanned.tables + leftOut.tables + staging;
  if (needed === 0) return "None of these tables needs statistics.";
  const reasons = [
    leftOut.tables > 0 && `${count(leftOut.tables, "table")} (${size(leftOut)}) for these limits`,
    staging > 0 && `${count(staging, "staging table")}, whose next load would undo the work`,
  ].filter(Boolean);
  const holds = `It holds ${count(scanned.tables)} of ${count(needed, "table")} in need of statistics`;
  const scans = scanned.tables > 0 ? `, and scans ${size(scanned)}` : "";
  return `${holds}${scans}.${reasons.length > 0 ? ` It leaves out ${reasons.join(", and ")}.` : ""}`;
}

/** @param {Script} script @param {boolean} hasBudget */
function leftOut({ leftOut, staging, tablesLeftOut }, hasBudget) {
  const more = leftOut.tables + staging - tablesLeftOut.length;
  const why = (/** @type {import("./types").Table} */ one) => {
    const reason = one.staging ? "staging" : hasBudget && one.usedBytes === null && "size unknown";
    return reason && h("span.badge", {}, reason);
  };
  return h(
    "details.left-out",
    {},
    h("summary", {}, "The tables left out"),
    table(tablesLeftOut, [
      ["Table", "", (one) => h("div.actions", {}, tableLink(one), why(one))],
      ["Size", ".number", (one) => known(one.usedBytes, bytes)],
    ]),
    more > 0 && note(`And ${count(more)} more, whose statistics are worth less.`),
  );
}
