// What the pages say when the service cannot give a whole answer. The unit tests of the API show when it answers so.
const assert = require("node:assert/strict");
const { onBoth, see } = require("./pages.js");

const NOT_CAUGHT_UP = { status: 503, json: { error: "the console has not caught up with Kafka" } };

onBoth(
  "a page tells apart loading, lagging, a bad record, a changed password and no answer",
  async (page) => {
    const empty = { silences: [], now: new Date().toISOString(), current: true };
    let answer = NOT_CAUGHT_UP;
    await page.route("**/api/**", (route) =>
      route.fulfill(answer.json?.silences ? { json: { ...answer.json, changes: [], thresholds: [] } } : answer),
    );
    await page.goto("silences");
    for (const [next, words] of [
      [NOT_CAUGHT_UP, "The console has not caught up with Kafka."],
      [{ json: { ...empty, current: false } }, "the console may lack some"],
      [{ json: { ...empty, unreadable: ["1 record of t cannot be read"] } }, "Some records cannot be read"],
      [{ status: 500, body: "Server Error" }, "The request failed with HTTP 500."],
      [{ status: 401, body: "" }, "The password has changed"],
      [{ status: 502, body: "<h1>Bad Gateway</h1>" }, "has not answered since"],
    ]) {
      answer = next;
      await page.evaluate(() => dispatchEvent(new Event("refresh")));
      await see(page, words);
      assert.equal(await page.getByText("There are none").count(), 0);
    }
  },
  { failures: true },
);

onBoth(
  "an address with a trailing slash shows its page, where a download is whole or says why not",
  async (page) => {
    await page.goto("tables/?system=default");
    const link = page.locator('a[href^="api/tables.csv"]');
    const [saved] = await Promise.all([page.waitForEvent("download"), link.click()]);
    assert.equal(saved.suggestedFilename(), "tables.csv");
    assert.match(Buffer.concat(await (await saved.createReadStream()).toArray()).toString(), /CULPRIT/);

    await page.route("**/api/tables.csv?*", (route) => route.fulfill(NOT_CAUGHT_UP));
    await link.click();
    await see(page, "Nothing was downloaded. The console has not caught up with Kafka.");
    assert.match(page.url(), /\/tables\?system=default$/);
  },
  { failures: true },
);
