const assert = require("node:assert/strict");
const { onPhone, see } = require("./pages.js");

onPhone("the heat map shows one hot AMP of 2,000", async (page) => {
  await page.goto("?system=default");
  await see(page, "the fullest of 20 AMPs");
  assert.equal(await page.locator("a.heat path.heat-5").first().getAttribute("d"), "M61 0h1v1H61z");
});
