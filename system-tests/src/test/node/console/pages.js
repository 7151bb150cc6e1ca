// What all browser tests share: a page at phone or desktop width, and the checks that every page must pass.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const axe = require("axe-core");
const { launch } = require("../browser.js");

const SCREENS = { phone: { width: 390, height: 720 }, desktop: { width: 1280, height: 800 } };

let browser;
let link;

exports.start = async (executable, alertLink) => {
  browser = await launch(executable);
  link = alertLink;
};

exports.stop = () => browser.close();

/** The full database on the system "default". */
exports.HOT_NAME = "<script>alert(1)</script>*";

/** The link that a receiver got in that database's alert. */
exports.alertLink = () => link;

/**
 * Declares a test whose page takes addresses such as "tables?system=prod". It also fails if the page throws, runs a
 * name as a script, asks another host, or logs anything. With `failures`, requests may fail and be logged.
 */
function on(screen, name, steps, { failures = false } = {}) {
  test(`${name} (${screen})`, async () => {
    const baseURL = new URL(link).origin;
    const page = await browser.newPage({ baseURL, viewport: SCREENS[screen], permissions: ["clipboard-read"] });
    const faults = [];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", () => faults.push("a name ran as a script"));
    page.on("console", (message) => failures || faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
    try {
      await steps(page, screen);
      assert.deepEqual(faults, []);
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.close();
    }
  });
}

exports.onPhone = (...test) => on("phone", ...test);
exports.onDesktop = (...test) => on("desktop", ...test);
exports.onBoth = (...test) => {
  for (const screen of Object.keys(SCREENS)) on(screen, ...test);
};

/** Waits for a text, and checks that the page does not scroll sideways and that no name has become markup. */
exports.see = async (page, text) => {
  await page.getByText(text).first().waitFor();
  assert.equal(await page.locator("body script, main img, main b").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${text} fits`);
};

/** Checks that axe-core finds nothing serious in the page as it now is, in light and in dark. */
exports.checkAccessibility = async (page, colorSchemes = ["dark", "light"]) => {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of colorSchemes) {
    // Only the rules about colour can come out differently in the dark.
    const runOnly = colorScheme === "dark" ? ["color-contrast", "link-in-text-block"] : undefined;
    await page.emulateMedia({ colorScheme });
    const options = { runOnly, resultTypes: ["violations"], preload: false };
    const { violations } = await page.evaluate((options) => window.axe.run(options), options);
    const findings = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    assert.deepEqual(findings, [], `${page.url()} in ${colorScheme}`);
  }
};

/** The share of the chart's width in which the canvas has a pixel of a legend entry's colour. */
exports.drawnShare = (page, kind) =>
  page.locator("time-chart").evaluate((chart, kind) => {
    const pen = getComputedStyle(chart.querySelector(`.legend .${kind}`)).stroke;
    const canvas = chart.querySelector("canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const columns = new Set();
    for (let at = 0; at < data.length; at += 4) {
      if (`rgb(${data.slice(at, at + 3).join(", ")})` === pen) columns.add((at / 4) % width);
    }
    return columns.size / width;
  }, kind);
