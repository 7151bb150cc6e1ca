import { h } from "./dom.js";
import { peakOf } from "./facts.js";
import { legend } from "./parts.js";
import { bytes } from "./words.js";

/** @typedef {import("./types").Space} Space */
/** @typedef {import("./types").Picture} Picture */

const HEIGHT = 250;
const [LEFT, TOP, BOTTOM] = [62, 20, HEIGHT - 22];
const NARROWEST_BAR = 3;
const HALF_A_LETTER = 3.8;

/** A chart is drawn in pixels, so that its text is as large on a phone. */
function width() {
  const page = Math.min(document.documentElement.clientWidth, 1232);
  return page < 900 ? page - 50 : page / 2 - 58;
}

/** @param {number} x @param {number} y @param {string} anchor @param {string} words @param {string} [classes] */
const text = (x, y, anchor, words, classes = "") => h(`text${classes}`, { x, y, "text-anchor": anchor }, words);

/** The vertical scale from 0, with its grid. @param {number} highest */
function scale(highest) {
  const top = Math.max(1, highest) * 1.06;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / top;
  const line = (/** @type {string} */ kind, /** @type {number} */ value) =>
    h(`line.${kind}`, { x1: LEFT, x2: width(), y1: y(value), y2: y(value) });
  const power = 10 ** Math.floor(Math.log10(top / 4));
  const step = Math.max(1, power * ([1, 2, 5].find((factor) => top / (factor * power) <= 5) ?? 10));
  const marks = Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => index * step);
  return {
    y,
    line,
    grid: h("g", {}, ...marks.flatMap((mark) => [line("grid", mark), text(LEFT - 6, y(mark) + 4, "end", bytes(mark))])),
  };
}

/**
 * A bar for each AMP. Where there are too many, a bar is the fullest of its neighbours.
 * @param {Space} space
 * @param {Picture} picture
 * @param {boolean} alarming whether the AMP that is marked takes the colour of an alert
 */
export function ampBars(space, { ampBytes, vprocs }, alarming) {
  const vproc = (/** @type {number} */ index) => vprocs?.[index] ?? index;
  const group = Math.ceil((ampBytes.length * NARROWEST_BAR) / (width() - LEFT));
  const bars = Array.from({ length: Math.ceil(ampBytes.length / group) }, (_, bar) => {
    const amps = ampBytes.slice(bar * group, (bar + 1) * group);
    const held = Math.max(...amps);
    return { held, amp: vproc(bar * group + amps.indexOf(held)) };
  });
  const hottest = Math.max(...bars.map((bar) => bar.held));
  // After a peak, the AMP to look at is the one that had it, however little it now holds.
  const peak = peakOf(space);
  const peaked = peak ? ampBytes.findIndex((_, index) => vproc(index) === peak.amp) : -1;
  const hot = peaked >= 0 ? Math.floor(peaked / group) : bars.findIndex((bar) => bar.held === hottest);
  const [top, hotWords] =
    peak && peaked >= 0
      ? [peak.ampBytes, `AMP ${peak.amp} peaked at ${bytes(peak.ampBytes)}`]
      : [hottest, `AMP ${bars[hot]?.amp}: ${bytes(hottest)}`];
  /** @type {[string, string, number | null][]} */
  const limits = [
    ["hard", "hard limit", space.ampLimitBytes],
    ["soft", "soft limit", space.ampSoftLimitBytes],
    ["quota", "quota", space.ampQuotaBytes],
  ];
  const lines = limits.flatMap(([kind, name, value]) => (value ? [{ kind, name, value }] : []));
  const { y, line, grid } = scale(Math.max(hottest, top, space.ampLimitBytes));
  const pitch = (width() - LEFT) / bars.length;
  const hotX = LEFT + (hot + 0.5) * pitch;
  const margin = hotWords.length * HALF_A_LETTER;
  const box = (/** @type {number} */ bar, /** @type {number} */ held) => ({
    x: LEFT + (bar + 0.1) * pitch,
    width: 0.8 * pitch,
    y: y(held),
    height: BOTTOM - y(held),
  });
  return [
    h(
      alarming ? "svg.chart.alarming" : "svg.chart",
      { viewBox: `0 0 ${width()} ${HEIGHT}`, role: "img", "aria-label": `Use on each AMP. ${hotWords}` },
      grid,
      peaked >= 0 && h("rect.peak", box(hot, top)),
      ...bars.map(({ held, amp }, bar) =>
        h(bar === hot ? "rect.bar.hot" : "rect.bar", box(bar, held), h("title", {}, `AMP ${amp}: ${bytes(held)}`)),
      ),
      ...lines.map(({ kind, value }) => line(kind, value)),
      top > 0 &&
        text(Math.min(Math.max(hotX, LEFT + margin), width() - margin), y(top) - 6, "middle", hotWords, ".label"),
      text(LEFT, HEIGHT - 4, "start", `AMP ${vproc(0)}`),
      text(width(), HEIGHT - 4, "end", `AMP ${vproc(ampBytes.length - 1)}${group > 1 ? ` (${group} to a bar)` : ""}`),
    ),
    legend(lines.map(({ kind, name, value }) => [kind, `${name} ${bytes(value)}`])),
  ];
}
