const assert = require("node:assert/strict");
const { onBoth, onPhone, see } = require("./pages.js");

onPhone("the heat map shows one hot AMP of 2,000", async (page) => {
  await page.goto("?system=default");
  await see(page, "the fullest of 20 AMPs");
  assert.equal(await page.locator("a.heat path.heat-5").first().getAttribute("d"), "M61 0h1v1H61z");
});

onBoth("the heat map shows long names whole and with their kind, and marks an old sample", async (page) => {
  await page.goto("?system=prod&q=mart_01");
  await see(page, "The fullest 10 of 10 spaces");
  const label = page.locator("a.heat > :first-child", { hasText: "EDW_PROD_CUSTOMER_MART_017 perm" });
  assert.ok(await label.evaluate((own) => own.scrollWidth <= own.clientWidth));
  assert.equal(await page.locator("a.heat.old").count(), 0);

  await page.goto("?system=night&database=left_behind");
  await see(page, "The fullest 1 of 1 space");
  assert.match(await page.locator("a.heat.old").textContent(), /LEFT_BEHIND perm old: sampled 6 hours ago/);
});
