// A space's figures: the three that sum up its alert, and the row of all the others.
import { ago, isOld, outlook } from "./age.js";
import { figures } from "./parts.js";
import { bytes, known, percent, whole } from "./words.js";

/** @typedef {import("./types").SpaceView & import("./types").Answer} SpaceView */
/** @typedef {import("./types").Space} Space */
/** @typedef {import("./types").Alert} Alert */
/** @typedef {import("./parts.js").Figure} Figure */

/** The other rules are about something else than the figures of the latest sample, which their summaries name. */
const RULES_WITH_FACTS = ["space-limit", "capacity", "space-skew"];

/** The peak between two samples, while it is worse than all that an AMP now holds. @param {Space} space */
export const peakOf = ({ spike, hottestAmpBytes }) => (spike && spike.ampBytes > hottestAmpBytes ? spike : null);

/** When, on which AMP, and why. @param {SpaceView} view @param {Alert} alert */
export const facts = (view, alert) =>
  RULES_WITH_FACTS.includes(alert.rule) &&
  figures([when(view, alert), where(view.status, alert), why(view.status, alert)], `.facts${oldClass(view)}`);

/** @param {SpaceView} view */
const oldClass = ({ status, feeds, now }) => (isOld(status.sampledAt, feeds, now) ? ".old" : "");

/** @param {SpaceView} view @param {Alert} alert @returns {Figure} */
function when({ status, feeds, now }, { rule, reasons, severity }) {
  const [grave, peak] = [`.${severity}`, peakOf(status)];
  if ((status.fill ?? 0) >= 1) return ["Time left", "none", ".critical", "out of room"];
  if (reasons.includes("zero-limit")) return ["Time left", "none", grave, "its limit is 0"];
  if (reasons.includes("no-room")) return ["Time left", "next to none", grave];
  if (status.forecast) return ["Runs out", outlook(status, feeds, now), grave];
  if (status.abort) return ["Aborted", ago(status.abort.abort.at, feeds, now), grave];
  if (peak) return ["Peak seen", ago(peak.seenAt, feeds, now), grave, "it is over"];
  // The forecast looks some days ahead, and the capacity plan further.
  return rule === "capacity" ? ["Runs out", "within weeks", grave] : ["Runs out", "not foreseen"];
}

/** The query log does not say on which AMP a request aborted. @param {Space} space @param {Alert} alert */
export const blamesAnAmp = (space, { reasons }) => peakOf(space) !== null || reasons.some((one) => one !== "aborted");

/** @param {Space} space @param {Alert} alert @returns {Figure} */
function where(space, alert) {
  const [peak, limit, grave] = [peakOf(space), space.ampLimitBytes, `.${alert.severity}`];
  if (peak) return ["Peaked on", `AMP ${peak.amp}`, grave, share(peak.ampBytes, limit)];
  if (!blamesAnAmp(space, alert)) return ["AMP", "unknown"];
  return ["Hottest", `AMP ${space.hottestAmp}`, grave, share(space.hottestAmpBytes, limit)];
}

/** @param {Space} space @param {Alert} alert @returns {Figure} */
function why(space, { cause }) {
  const peak = peakOf(space);
  const [name, total] = peak ? ["all peaks", peak.totalBytes] : ["total", space.usedBytes];
  const missing = space.missingAmps > 0 && `${space.missingAmps} of ${space.amps} AMPs missing`;
  return ["Cause", cause, "", missing || `${name} ${share(total, space.globalLimitBytes)}`];
}

/** @param {number} held @param {number} limit */
const share = (held, limit) => (limit > 0 ? `${percent(held / limit)} of ${bytes(limit)}` : bytes(held));

/** @param {SpaceView} view @param {boolean} afterFacts whether the page has already told when it runs out */
export function latestFigures(view, afterFacts) {
  const { status, feeds, now } = view;
  const full = (status.fill ?? 0) >= 1 ? ".critical" : "";
  /** @type {Figure[]} */
  const runsOut = afterFacts ? [] : [["Runs out", outlook(status, feeds, now), full]];
  return figures(
    [
      [peakOf(status) ? "Fill after the peak" : "Fill", status.fill === null ? "limit 0" : percent(status.fill), full],
      ...runsOut,
      [`Hottest, AMP ${status.hottestAmp}`, bytes(status.hottestAmpBytes)],
      [`Total, of ${bytes(status.globalLimitBytes)}`, bytes(status.usedBytes)],
      [`Skew factor (SKEW ${status.skewPercent})`, known(status.skewFactor, whole)],
    ],
    `.card${oldClass(view)}`,
  );
}
