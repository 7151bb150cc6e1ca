export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Three digits, in decimal units. @param {number} count */
export function bytes(count) {
  const rounded = Number(count.toPrecision(3));
  const unit = Math.floor(Math.log10(Math.max(1, rounded)) / 3);
  return `${Number((rounded / 1000 ** unit).toPrecision(3))} ${["B", "KB", "MB", "GB", "TB", "PB", "EB"][unit]}`;
}

/** Bytes with their sign. @param {number} count */
export const rate = (count) => (count === 0 ? "0" : `${count > 0 ? "+" : "−"}${bytes(Math.abs(count))}`);

/** Rounded down, so that a space with room left never reads 100%. @param {number} share */
export const percent = (share) => `${Math.floor(share * 100 + 1e-9).toLocaleString("en")}%`;

/** @param {number} number */
export const whole = (number) => String(Math.floor(number));

/** A figure that is not known shows as a dash. @param {number | null | undefined} figure @param {(figure: number) => string} words */
export const known = (figure, words) => (typeof figure === "number" ? words(figure) : "–");

/** @param {number} millis */
export function length(millis) {
  const seconds = Math.max(0, Math.floor(millis / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} hours` : `${Math.floor(seconds / 86_400)} days`;
}

/** Words of the API, to stand by themselves. @param {string} problem */
export const sentence = (problem) => `${problem.charAt(0).toUpperCase()}${problem.slice(1).replace(/\.$/, "")}.`;

/** An alert's summary, for a place that has already named its subject. @param {{summary: string, system: string}} alert */
export function problem({ summary, system }) {
  const endOfSubject = ` ${system}: `;
  const at = summary.indexOf(endOfSubject);
  return at < 0 ? summary : sentence(summary.slice(at + endOfSubject.length));
}

/** In UTC, as in alerts. @param {string | number} instant */
export const time = (instant) => `${new Date(instant).toISOString().slice(0, 16).replace("T", " ")} UTC`;

/** @param {string | number} instant */
export const day = (instant) => time(instant).slice(0, 10);

/** @param {number} number @param {string} [thing] */
export const count = (number, thing) =>
  number.toLocaleString("en") + (thing ? ` ${thing}${number === 1 ? "" : "s"}` : "");
