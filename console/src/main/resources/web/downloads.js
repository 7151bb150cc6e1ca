// A browser would leave the page to show a refusal as raw JSON, so downloads are fetched here and saved once whole.

import { Refused, request } from "./api.js";
import { h } from "./dom.js";
import { notify } from "./notice.js";
import { sentence } from "./words.js";

const LONGEST_MILLIS = 120_000;

/** Takes over a plain click on any link into the API. @param {MouseEvent} event */
export async function download(event) {
  const path = event.target instanceof Element && event.target.closest('a[href^="api/"]')?.getAttribute("href");
  if (!path || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  try {
    const response = await request(path, { signal: AbortSignal.timeout(LONGEST_MILLIS) });
    const href = URL.createObjectURL(await response.blob());
    const name = response.headers.get("Content-Disposition")?.split("filename=")[1] ?? true;
    h("a", { href, download: name }).dispatchEvent(new MouseEvent("click"));
    setTimeout(() => URL.revokeObjectURL(href), LONGEST_MILLIS);
  } catch (failure) {
    const reason = failure instanceof Refused ? sentence(failure.message) : "AmpWatch did not send all of it.";
    notify(`Nothing was downloaded. ${reason}`, { trouble: true });
  }
}
