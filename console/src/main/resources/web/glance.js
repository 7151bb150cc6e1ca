// The alert that a link was followed for. All that decides the next step fits the first screen of a phone.
import { h } from "./dom.js";
import { alertHead, card, note, remedy } from "./parts.js";
import { problem, time } from "./words.js";

/** @typedef {import("./types").Alert} Alert */

/** The buttons come before the summary, which may be of any length. @param {Alert} alert @param {import("./dom.js").Child} [facts] */
export const glance = (alert, facts) =>
  h(
    `section.card.glance.is-${alert.severity}`,
    {},
    alertHead(alert, h("h2", {}, alert.rule)),
    facts,
    h("div.actions", {}, h("a.button.primary", { href: "#remedy" }, "Go to the remedy")),
    h("p", {}, problem(alert)),
    note(`Firing since ${time(alert.startedAt)}: ${alert.reasons.join(", ")}.`),
  );

/** @param {Alert} alert */
export const remedyCard = (alert) =>
  Object.assign(card("Remedy", note(`For the figures of ${time(alert.sampledAt)}.`), remedy(alert)), {
    id: "remedy",
    tabIndex: -1,
  });
