const assert = require("node:assert/strict");
const { alertLink, HOT_NAME, onPhone, see } = require("./pages.js");

onPhone("an alert's link shows the one hot AMP of 2,000, the table to blame, and SQL to copy", async (page) => {
  await page.goto(alertLink());
  await page.getByRole("heading", { name: `${HOT_NAME} perm` }).waitFor();
  assert.equal(await page.locator("rect.hot title").textContent(), "AMP 1234: 10 GB");
  assert.ok((await page.locator("rect.bar").count()) <= 120);
  await page.getByRole("row", { name: "CULPRIT 1 KB 3 KB" }).waitFor();

  await page.getByRole("button", { name: "Copy the SQL" }).first().click();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /MODIFY DATABASE "<script>/);
});

onPhone(
  "a space that is gone keeps its history, and one that never was says so",
  async (page) => {
    await page.route("**/api/space?*", (route) => route.fulfill({ status: 404, json: { error: "no such space" } }));
    await page.goto("space?system=past&database=ETL&kind=spool");
    await see(page, "it may have been dropped");
    await page.getByText("limit changed").first().waitFor();
    await page.locator("time-chart canvas").waitFor();
    await page.goto("space?system=past&database=NEVER&kind=spool");
    await see(page, "No such space.");
  },
  { failures: true },
);

onPhone(
  "while the history is being read a space's page shows all else, and it says when the service stops answering",
  async (page) => {
    await page.route("**/api/*history?*", (route) => route.fulfill({ status: 503, json: { error: "still reading" } }));
    await page.goto(alertLink());
    await see(page, "Still reading.");
    await page.getByRole("button", { name: "Copy the SQL" }).first().waitFor();
    await page.context().setOffline(true);
    await page.getByText("has not answered since").waitFor();
  },
  { failures: true },
);
