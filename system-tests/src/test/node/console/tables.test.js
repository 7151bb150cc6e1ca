const { onPhone, see } = require("./pages.js");

onPhone("a table whose name looks like markup has a page with its remedy", async (page) => {
  await page.goto("tables");
  await see(page, "=<img");
  await page.getByRole("link", { name: "=<img" }).click();
  await page.getByText("GROUP BY").waitFor();
});

onPhone("a large table's page has its size by the day", async (page) => {
  await page.goto("tables?system=past&database=GROWING&table=FACTS");
  await see(page, ": 499 GB");
});
