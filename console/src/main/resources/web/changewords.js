// Silences, acknowledgements and changes of them, in words.

import { sentence, time } from "./words.js";

/** @typedef {import("./changetypes").Change} Change */

/** A pattern without its backslashes. "Like" tells its wildcards from the stars in a plain name. @param {string} pattern */
function nameWords(pattern) {
  const wild = /[*?]/.test(pattern.replace(/\\[*?\\]/g, ""));
  return `${wild ? "like " : ""}${pattern.replace(/\\([*?\\])/g, "$1")}`;
}

const MATCHERS = { systems: "system ", databases: "database ", tables: "table ", kinds: "", rules: "", severities: "" };

/** @param {import("./types").Silence["matchers"]} matchers */
export const matcherWords = (matchers) =>
  Object.entries(MATCHERS)
    .filter(([key]) => matchers[key]?.length)
    .map(([key, label]) => label + matchers[key]?.map(nameWords).join(" or "))
    .join(" · ") || "all alerts";

/** @param {import("./types").Alert} alert */
export const alertWords = ({ system, database, kind, table, rule }) =>
  `${rule} of ${[database, table ?? kind].filter(Boolean).join(" ") || "everything"} on ${system}`;

/** @param {Change} change @param {string} now @returns {[todo: string, done: string]} */
function actionWords(change, now) {
  if ("silence" in change) {
    return Date.parse(change.silence.endsAt) <= Date.parse(change.askedAt ?? now)
      ? ["end the silence", "Ended the silence"]
      : ["store the silence", `Silenced until ${time(change.silence.endsAt)}`];
  }
  return change.acknowledgement.ending
    ? ["end the acknowledgement", "Ended the acknowledgement"]
    : ["store the acknowledgement", `Acknowledged by ${change.acknowledgement.author}`];
}

/** What was asked for, and what has come of it. @param {Change} change @param {string} now */
export function changeOutcome(change, now) {
  const [todo, done] = actionWords(change, now);
  const subject = "silence" in change ? matcherWords(change.silence.matchers) : alertWords(change.alert);
  return {
    stored: `${done}: ${subject}.`,
    pending: `Waiting for Kafka to ${todo}: ${subject}. That has no effect yet, and AmpWatch keeps trying.`,
    failed: `Could not ${todo}: ${subject}. ${sentence(change.problem ?? "")}`,
  }[change.state];
}
