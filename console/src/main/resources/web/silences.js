import { api, Refused, recent, refusal } from "./api.js";
import { change } from "./changes.js";
import { changeOutcome, matcherWords } from "./changewords.js";
import { h } from "./dom.js";
import { card, note, pageHead } from "./parts.js";
import { time } from "./words.js";

/** @typedef {import("./types").Silence} Silence */
/** @typedef {import("./changetypes").Change} Change */
/** @typedef {import("./changetypes").Unmatched} Unmatched */

/** A change that took this long is listed, since whoever made it may have left before it was settled. */
const SLOW_MILLIS = 4000;

/** Each silence that the page has shown, by its id. One that ends keeps its place, so that no other slides under a finger. @type {Map<string, Silence>} */
const shown = new Map();

/** @returns {Promise<import("./types").Page>} */
export async function silences() {
  /** @type {[{silences: Silence[]} & import("./types").Answer, {changes: Change[]}]} */
  const [view, { changes }] = await Promise.all([api("silences"), api("changes")]);
  const inForce = new Set(view.silences.map(({ id }) => id));
  for (const silence of view.silences) shown.set(silence.id, silence);
  /** @type {Unmatched | Refused} */
  const checked = await recent("unmatched", [...shown.keys()].join()).catch(refusal);
  const unmatched = checked instanceof Refused ? { silences: [], thresholds: [] } : checked;

  const items = [...shown.values()].map((silence) =>
    item(silence, {
      ended: !inForce.has(silence.id),
      waiting: changes.some((one) => one.state === "pending" && "silence" in one && one.silence.id === silence.id),
      unmatched: unmatched.silences.includes(silence.id),
    }),
  );
  const none =
    view.current && !view.unreadable
      ? "There are none. Every alert has a button for one."
      : "None is known here, but the console may lack some.";
  const list = h("section.card", {}, items.length > 0 ? h("ul.list.silences", {}, ...items) : note(none));
  const content = [pageHead("Silences"), list, slowChanges(changes, view.now), thresholds(unmatched)];
  return { title: "Silences", current: view.current, content };
}

/** @param {Silence} silence @param {{ended: boolean, waiting: boolean, unmatched: boolean}} state */
function item({ id, matchers, startsAt, endsAt, author, comment }, { ended, waiting, unmatched }) {
  const end = () => change([`silences/${id}`, "DELETE"], [`silences/${id}`, "PATCH", { endsAt }]);
  const label = waiting ? "Waiting" : ended ? "Ended" : "End now";
  return h(
    ended ? "li.ended" : "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, comment),
      h("p", {}, matcherWords(matchers)),
      note(`From ${time(startsAt)}${ended ? "" : ` until ${time(endsAt)}`}, by ${author}.`),
      unmatched && h("p.warning", {}, "It matches no system, database or table that is known. Check the names."),
    ),
    h(
      "button",
      { type: "button", onclick: end, disabled: ended || waiting, "aria-label": `${label}: ${comment}` },
      label,
    ),
  );
}

/** @param {Change[]} changes @param {string} now */
function slowChanges(changes, now) {
  const items = changes
    .filter(
      ({ state, askedAt = now, settledAt = now }) =>
        state !== "stored" || Date.parse(settledAt) - Date.parse(askedAt) > SLOW_MILLIS,
    )
    .map((one) => {
      const { state, askedAt = now, settledAt } = one;
      const cancellable = state === "pending" && "silence" in one && Date.parse(one.silence.endsAt) > Date.parse(now);
      return h(
        "li",
        {},
        h(
          "div",
          {},
          h(state === "stored" ? "p" : "p.warning", {}, changeOutcome(one, now)),
          note(`Asked at ${time(askedAt)}${settledAt ? `, ${state} at ${time(settledAt)}` : ""}.`),
        ),
        cancellable &&
          h("button", { type: "button", onclick: () => change([`silences/${one.silence.id}`, "DELETE"]) }, "Cancel"),
      );
    });
  return items.length > 0 && card("Changes that Kafka did not take at once", h("ul.list.silences", {}, ...items));
}

/** @param {Unmatched} unmatched */
const thresholds = ({ thresholds }) =>
  thresholds.length > 0 &&
  card(
    "Thresholds that match nothing known",
    note("These entries of the configuration have no effect at present. Check their names."),
    h(
      "ul",
      {},
      ...thresholds.map(({ number, matchers }) =>
        h("li", {}, h("p", {}, `Entry ${number}: ${matcherWords(matchers)}`)),
      ),
    ),
  );
