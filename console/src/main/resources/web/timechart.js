// A chart of bytes over time, drawn by uPlot. Its legend is styled in charts.css, and the canvas takes its pens from there.
import { h } from "./dom.js";
import { legend } from "./parts.js";
import uPlot from "./uplot.js";
import { bytes, DAY, time } from "./words.js";

/** @typedef {import("./types").Chart} Chart */

const HEIGHT = 230;

class TimeChart extends HTMLElement {
  /** @type {Chart | undefined} */
  chart;
  /** @type {uPlot | undefined} */
  #plot;
  /** The time that the reader points at. @type {number | undefined} */
  #picked;
  #readout = h("p.note.readout");
  #dark = matchMedia("(prefers-color-scheme: dark)");
  #size = new ResizeObserver(() => this.#plot?.setSize({ width: this.clientWidth, height: HEIGHT }));

  connectedCallback() {
    this.#dark.onchange = () => this.#draw();
    this.onkeydown = (event) => this.#step(event);
    // The readout follows the newest point, which a screen reader should not announce all day.
    this.onfocus = () => this.#readout.setAttribute("aria-live", "polite");
    this.onblur = () => this.#readout.removeAttribute("aria-live");
    this.#size.observe(this);
    this.#draw();
  }

  disconnectedCallback() {
    this.#dark.onchange = null;
    this.#size.disconnect();
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  /** Takes the figures of the element that an update of the page has made in its place. @param {TimeChart} fresh */
  adopt(fresh) {
    if (JSON.stringify(fresh.chart) === JSON.stringify(this.chart)) return;
    this.chart = fresh.chart;
    this.#draw();
  }

  #draw() {
    const { chart } = this;
    if (!chart) return;
    const picked = this.#picked;
    const place = h("div.plot");
    this.#plot?.destroy();
    this.replaceChildren(place, legend(keys(chart)), this.#readout);
    const columns = [...chart.lines.map((line) => line.values), ...chart.bands.flatMap(({ high, low }) => [high, low])];
    const hooks = {
      draw: [(/** @type {uPlot} */ plot) => drawMarks(plot, chart, this)],
      setCursor: [(/** @type {uPlot} */ plot) => this.#tell(plot.cursor.idx ?? undefined)],
      ready: [() => this.#pick(picked === undefined ? -1 : chart.times.indexOf(picked))],
    };
    if (place instanceof HTMLElement) {
      this.#plot = new uPlot({ ...options(chart, this), hooks }, [chart.times, ...columns], place);
    }
  }

  /** @param {number | undefined} index of a point, or nothing for the newest */
  #tell(index) {
    const { times = [], readouts = [] } = this.chart ?? {};
    this.#picked = index === undefined ? undefined : times[index];
    const words = index === undefined ? readouts.findLast(Boolean) : readouts[index];
    this.#readout.textContent = words || "No sample.";
  }

  /** @param {number} index */
  #pick(index) {
    const at = this.chart?.times[index];
    if (at !== undefined && this.#plot) {
      this.#plot.setCursor({ left: Math.max(0, this.#plot.valToPos(at, "x")), top: 0 }, false);
    }
    this.#tell(at === undefined ? undefined : index);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const { times = [], readouts = [] } = this.chart ?? {};
    const points = [...times.keys()].filter((index) => readouts[index]);
    const from = points.findLastIndex((index) => (times[index] ?? 0) <= (this.#picked ?? Number.POSITIVE_INFINITY));
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: points.length - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    this.#pick(points[to] ?? points[from] ?? -1);
  }
}

customElements.define("time-chart", TimeChart);

/** @param {Chart} chart */
export const timeChart = (chart) =>
  Object.assign(
    h("time-chart", { tabindex: 0, role: "group", "aria-label": `${chart.label}. The arrow keys read its figures.` }),
    { chart },
  );

/** @param {Chart} chart @returns {[kind: string, words: string][]} */
function keys({ lines, bands, marks }) {
  const aborts = marks.length > 0 ? [{ kind: "abort", name: "abort" }] : [];
  return [...lines, ...bands.map(({ name }) => ({ kind: "band", name })), ...aborts].map(({ kind, name }) => [
    kind,
    name,
  ]);
}

/** @param {HTMLElement} host @param {string} kind */
const pen = (host, kind) => getComputedStyle(host.querySelector(`.legend .${kind}`) ?? host);

/** @param {Chart} chart @param {HTMLElement} host @returns {uPlot.Options} */
function options({ from, to, lines, bands }, host) {
  const { color, borderColor, fontFamily } = getComputedStyle(host);
  const axis = {
    stroke: color,
    font: `12px ${fontFamily}`,
    ticks: { show: false },
    grid: { stroke: borderColor, width: 1 },
  };
  const edge = { width: 0, points: { show: false } };
  return {
    width: host.clientWidth,
    height: HEIGHT,
    ms: 1,
    tzDate: (millis) => uPlot.tzDate(new Date(millis), "Etc/UTC"),
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { range: [from, to] },
      y: { range: (_plot, _lowest, highest) => [0, Math.max(1, highest) * 1.06] },
    },
    axes: [
      {
        ...axis,
        size: 30,
        space: 70,
        values: (_plot, ticks, _axis, _space, step) => ticks.map((at) => tick(at, step)),
      },
      { ...axis, size: 62, space: 40, values: (_plot, ticks) => ticks.map((count) => (count % 1 ? "" : bytes(count))) },
    ],
    series: [
      {},
      ...lines.map((line) => series(line, pen(host, line.kind))),
      ...bands.flatMap(() => [{ ...edge }, { ...edge }]),
    ],
    bands: bands.map((_, index) => ({
      series: [lines.length + 2 * index + 1, lines.length + 2 * index + 2],
      fill: pen(host, "band").stroke,
    })),
  };
}

/** @param {Chart["lines"][number]} line @param {CSSStyleDeclaration} style @returns {uPlot.Series} */
function series({ values, steps }, { stroke, strokeWidth, strokeDasharray }) {
  // A figure between two gaps has no line to show it.
  const alone = [...values.keys()].filter(
    (i) => values[i] !== null && (values[i - 1] ?? values[i + 1] ?? null) === null,
  );
  return {
    stroke,
    width: Number.parseFloat(strokeWidth),
    dash: (strokeDasharray.match(/[\d.]+/g) ?? []).map((length) => Number(length) * devicePixelRatio),
    points: { show: false, filter: alone.length > 0 ? alone : null, size: 5, fill: stroke },
    ...(steps && { paths: uPlot.paths.stepped?.({ align: steps === "after" ? 1 : -1 }) }),
  };
}

/** @param {number} at @param {number} step between two ticks */
function tick(at, step) {
  if (step >= 28 * DAY) return time(at + DAY).slice(0, 7);
  return at % DAY === 0 ? time(at).slice(5, 10) : time(at).slice(11, 16);
}

/** An upright line with a triangle on top for each abort. @param {uPlot} plot @param {Chart} chart @param {HTMLElement} host */
function drawMarks(plot, { marks }, host) {
  const { ctx, bbox } = plot;
  const size = 5 * devicePixelRatio;
  ctx.save();
  ctx.fillStyle = pen(host, "abort").stroke;
  for (const x of marks.map((at) => plot.valToPos(at, "x", true))) {
    ctx.fillRect(Math.round(x), bbox.top, devicePixelRatio, bbox.height);
    ctx.fill(new Path2D(`M${x - size} ${bbox.top - 2 * size}h${2 * size + 1}L${x} ${bbox.top}z`));
  }
  ctx.restore();
}
