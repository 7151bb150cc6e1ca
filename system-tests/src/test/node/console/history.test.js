const assert = require("node:assert/strict");
const { drawnShare, HOT_NAME, onPhone, see } = require("./pages.js");

onPhone("a DBA reviews the night, and reads the chart around an abort by keyboard", async (page) => {
  await page.goto("history");
  await see(page, "Told: h of the critical");
  const paged = page
    .getByRole("listitem")
    .filter({ hasText: `${HOT_NAME} perm on default` })
    .first();
  await paged.getByText("Story").press("Enter");
  await paged.getByText("h was told of the critical").waitFor();
  await page.getByLabel("span").selectOption("From, to");
  await page.getByLabel("From, UTC").fill("2001-01-01T00:00");
  await see(page, "From 2001-01-01 00:00 UTC");

  await page.getByRole("link", { name: "ETL spool on past" }).first().click();
  await see(page, /Its last abort was \d hours ago.*session 77 aborted with error 2646/);
  await page.getByText("limit changed").first().waitFor();
  await page.getByLabel("length").selectOption("A day");
  await page.locator("time-chart").press("End");
  await page.keyboard.press("ArrowLeft");
  await see(page, /: 0 B( on AMP 0)?, of 1 GB and then 2 GB; 1 abort/);
  await page.keyboard.press("ArrowLeft");
  await see(page, /: 1 GB( on AMP 0)?, of 1 GB/);
  assert.ok((await drawnShare(page, "abort")) > 0);
});
