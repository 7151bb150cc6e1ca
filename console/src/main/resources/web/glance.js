// The alert that a link was followed for. All that decides the next step fits the first screen of a phone.
import { alertBadges, alertButtons, whoIsOnIt } from "./actions.js";
import { h } from "./dom.js";
import { card, note, remedy } from "./parts.js";
import { problem, time } from "./words.js";

/** @typedef {import("./types").Alert} Alert */

/** The buttons come before the summary, which may be of any length. @param {Alert} alert @param {import("./dom.js").Child} [facts] */
export const glance = (alert, facts) =>
  h(
    `section.card.glance.is-${alert.severity}`,
    {},
    h(
      "div.actions",
      {},
      h(`span.badge.${alert.severity}`, {}, alert.severity),
      h("h2", {}, alert.rule),
      ...alertBadges(alert),
    ),
    facts,
    h("div.actions.steps", {}, h("a.button.primary", { href: "#remedy" }, "Remedy"), alertButtons(alert)),
    whoIsOnIt(alert),
    h("p", {}, problem(alert)),
    note(`Firing since ${time(alert.startedAt)}: ${alert.reasons.join(", ")}.`),
  );

/** @param {Alert} alert */
export const remedyCard = (alert) =>
  Object.assign(card("Remedy", note(`For the figures of ${time(alert.sampledAt)}.`), remedy(alert)), {
    id: "remedy",
    tabIndex: -1,
  });
