import { api, refresh } from "./api.js";
import { h } from "./dom.js";
import { note } from "./parts.js";
import { time } from "./words.js";

/** @returns {Promise<import("./types").Page>} */
export async function silences() {
  /** @type {{silences: import("./types").Silence[]} & import("./types").Answer} */
  const view = await api("silences");
  const items = view.silences.map(({ id, matchers, startsAt, endsAt, author, comment }) =>
    h(
      "li",
      {},
      h(
        "div.row",
        {},
        h("strong", {}, comment),
        h("button", { type: "button", onclick: () => api(`silences/${id}`, "DELETE").finally(refresh) }, "End now"),
      ),
      h(
        "p",
        {},
        Object.values(matchers)
          .filter((values) => values.length > 0)
          .map((values) => values.join(" or "))
          .join(" · "),
      ),
      note(`From ${time(startsAt)} until ${time(endsAt)}, by ${author}.`),
    ),
  );
  const list =
    items.length > 0 ? h("ul.list", {}, ...items) : note("There are none. Every alert has a button for one.");
  return { title: "Silences", current: view.current, content: [h("h1", {}, "Silences"), h("section.card", {}, list)] };
}
