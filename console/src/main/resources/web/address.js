import { asked, refresh } from "./api.js";

/**
 * Puts a choice into the address, and shows its result. A list then starts at its top, and a new column in its usual order.
 * @param {Record<string, string>} changes
 */
export function choose(changes) {
  asked.delete("offset");
  if ("sort" in changes) asked.delete("order");
  for (const [name, value] of Object.entries(changes)) asked.set(name, value);
  history.replaceState(null, "", `?${asked}`);
  refresh();
}
