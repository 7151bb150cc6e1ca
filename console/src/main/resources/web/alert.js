// The page of an alert that is about a whole system, and so has no space's or table's page.

import { age } from "./age.js";
import { api, asked, Refused, refusal, Unknown, url } from "./api.js";
import { h } from "./dom.js";
import { glance, remedyCard } from "./glance.js";
import { card, pageHead } from "./parts.js";

/** @returns {Promise<import("./types").Page>} */
export async function alertPage() {
  /** @type {import("./types").OneAlert & import("./types").Answer | Refused} */
  const view = await api(url("alert", { id: asked.get("id") ?? "" })).catch(refusal);
  if (view instanceof Unknown) {
    const past = h("p", {}, h("a", { href: "history?span=7d" }, "The history"), " tells when it ended, and why.");
    return { title: "Alert", current: true, content: [pageHead("Alert"), card("This alert does not fire now", past)] };
  }
  if (view instanceof Refused) throw view;
  const { alert, feeds, now, current } = view;
  const about = [
    alert.rule === "system-space" && age(alert.sampledAt, feeds, now),
    " ",
    h("a", { href: "./" }, "All that fires"),
  ];
  const content = [pageHead(`All of ${alert.system}`, about), glance(alert), remedyCard(alert)];
  return { title: `${alert.rule} on ${alert.system}`, current, content };
}
