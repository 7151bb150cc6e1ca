// Sends the changes that a user makes, and tells what came of each.

import { api, Refused, refresh } from "./api.js";
import { changeOutcome } from "./changewords.js";
import { focusNotice, notify } from "./notice.js";
import { ignoreSecondTap } from "./taps.js";
import { sentence } from "./words.js";

/** @typedef {import("./changetypes").Change & import("./types").Answer} Change */
/** @typedef {[path: string, method: string, body?: object]} Request */

const POLL_MILLIS = 1000;
const LOST =
  "AmpWatch no longer knows of the change that was waiting, as after a restart. Check whether it took effect.";

/** Counts the changes, since the notice belongs to the latest. */
let latest = 0;

/** @param {unknown} failure */
export const failureWords = (failure) =>
  failure instanceof Refused
    ? `Nothing was changed. ${sentence(failure.message)}`
    : "AmpWatch did not answer, so this may or may not have taken effect. It is safe to try again.";

/** @param {Request} request @returns {Promise<Change>} */
export function send(request) {
  ignoreSecondTap();
  return api(...request).finally(refresh);
}

/** For a button that needs no dialog. @param {Request} request @param {Request} [undo] */
export async function change(request, undo) {
  const turn = ++latest;
  notify("Sending…");
  focusNotice();
  try {
    const answer = await send(request);
    if (turn === latest) report(answer, undo);
  } catch (failure) {
    notify(failureWords(failure), { trouble: true });
  }
}

/** Shows a change in the notice, and follows it while it is pending. @param {Change} answer @param {Request} [undo] */
export async function report(answer, undo) {
  const turn = ++latest;
  show(answer, undo);
  focusNotice();
  if (answer.state !== "pending") return;
  const outcome = await settled(answer.key, () => turn === latest);
  if (turn !== latest) return;
  if (outcome) show(outcome, undo);
  else notify(LOST, { trouble: true });
  refresh();
}

/** @param {Change} answer @param {Request} [undo] */
function show(answer, undo) {
  notify(changeOutcome(answer, answer.now), {
    trouble: answer.state !== "stored",
    undo: undo && answer.state !== "failed" ? () => change(undo) : undefined,
  });
}

/** @param {string} key @param {() => boolean} wanted @returns {Promise<Change | undefined>} nothing if it is lost */
async function settled(key, wanted) {
  while (wanted()) {
    await new Promise((wake) => setTimeout(wake, POLL_MILLIS));
    /** @type {({changes: Change[]} & import("./types").Answer) | undefined} */
    const view = await api("changes").catch(() => undefined);
    const found = view?.changes.find((one) => one.key === key);
    if (view && found?.state !== "pending") return found && { ...found, now: view.now };
  }
  return undefined;
}
