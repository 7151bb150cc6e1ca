// What a user can do about an alert, and what has been done.

import { change } from "./changes.js";
import { alertWords } from "./changewords.js";
import { askFor } from "./dialog.js";
import { h } from "./dom.js";
import { time } from "./words.js";

/** @typedef {import("./types").Alert} Alert */
/** @typedef {import("./changes.js").Request} Request */

const LENGTHS = { "30m": "30 minutes", "2h": "2 hours", "8h": "8 hours", "1d": "a day", "7d": "a week" };

/** @param {string} label @param {() => void} onclick */
const button = (label, onclick) => h("button", { type: "button", onclick }, label);

/** @param {Alert} alert */
export const alertBadges = ({ silencedUntil, inMaintenance, pending }) => [
  silencedUntil
    ? h("span.badge", {}, `silenced until ${time(silencedUntil)}`)
    : inMaintenance && h("span.badge", {}, "in maintenance"),
  pending && h("span.badge.warning", {}, "a change waits for Kafka"),
];

/** Advice is never sent again, and has no history, so there is nothing to acknowledge. @param {Alert} alert */
export const alertButtons = (alert) =>
  h(
    "div.actions",
    {},
    alert.severity !== "info" && alert.table === null && acknowledgeButton(alert),
    !alert.silencedUntil && button("Silence", () => askForSilence(alert)),
  );

/** @param {Alert} alert */
export const whoIsOnIt = ({ acknowledgement: given }) =>
  given &&
  h(
    "p.acknowledged",
    {},
    h("strong", {}, `Acknowledged by ${given.author}`),
    ` at ${time(given.at)}${given.note ? `: ${given.note}` : "."}`,
  );

/** @param {Alert} alert */
function acknowledgeButton(alert) {
  const given = alert.acknowledgement;
  return given
    ? button("Take back", () => change(takingBack(alert), acknowledging(alert, given.note)))
    : button("I am on it", () => askForAcknowledgement(alert));
}

/** It tells what the user saw, so that it cannot cover an alert that is worse by now. @param {Alert} alert @param {unknown} note @returns {Request} */
const acknowledging = ({ id, at, reasons }, note) => ["acknowledgements", "POST", { alert: id, at, reasons, note }];

/** @param {Alert} alert @returns {Request} */
const takingBack = ({ id }) => [`acknowledgements/${id}`, "DELETE"];

/** @param {Alert} alert */
const askForAcknowledgement = (alert) =>
  askFor({
    title: "I am on it",
    subject: alertWords(alert),
    effect: "Reminders stop until it gets worse. An escalation and its resolve still go out.",
    fields: [
      h("label", {}, "Note for the others on call", h("input", { name: "note", maxlength: 500, autocomplete: "off" })),
    ],
    submit: "Acknowledge",
    request: ({ note }) => acknowledging(alert, note),
    undo: () => takingBack(alert),
  });

/** @param {Alert} alert */
function askForSilence(alert) {
  const { system, database, kind, table, rule } = alert;
  const lengths = Object.entries(LENGTHS).map(([value, label]) =>
    h("option", { value, selected: value === "2h" }, label),
  );
  askFor({
    title: "Silence this alert",
    subject: alertWords(alert),
    effect: "Nobody is told of it meanwhile, even if it gets worse. Its resolve still goes out.",
    fields: [
      h("label", {}, "For", h("select", { name: "length" }, ...lengths)),
      h("label", {}, "Why", h("input", { name: "comment", required: true, maxlength: 500, autocomplete: "off" })),
    ],
    submit: "Silence",
    request: (values) => ["silences", "POST", { system, database, kind, table, rule, ...values }],
    undo: (made) => [`silences/${"silence" in made && made.silence.id}`, "DELETE"],
  });
}
