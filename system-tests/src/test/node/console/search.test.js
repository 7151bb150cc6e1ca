const assert = require("node:assert/strict");
const { checkAccessibility, onBoth, onDesktop, see } = require("./pages.js");

const field = (page) => page.getByRole("combobox", { name: "Search all" });
const result = (page, name) => page.getByRole("listbox").getByRole("option", { name });

onBoth("the search is on the first screen, and finds a padded name on any system by keyboard", async (page) => {
  await page.goto("silences");
  assert.ok((await field(page).boundingBox()).y < 60);
  await page.keyboard.press("/");
  await page.keyboard.type("customer_mart_4");
  await result(page, "More on standby").waitFor();
  await see(page, "Tables of EDW_PROD_CUSTOMER_MART_417");
  await checkAccessibility(page);
  await page.keyboard.press("ArrowDown");
  const active = await field(page).getAttribute("aria-activedescendant");
  assert.match(await page.locator(`#${active}[aria-selected=true]`).textContent(), /MART_498perm on standby/);
  await page.keyboard.press("Escape");
  await page.getByRole("listbox").waitFor({ state: "hidden" });

  // Enter comes before the answer does.
  await page.keyboard.type("17 ");
  await page.keyboard.press("Enter");
  await page.waitForURL("**/space?system=standby&database=EDW_PROD_CUSTOMER_MART_417&kind=perm");
});

onBoth("the search leads to a table, a database's tables and a system, or says that nothing matches", async (page) => {
  await page.goto("silences");
  await field(page).fill("no such name");
  await see(page, "No system, database or table has this in its name.");
  await field(page).fill("<");
  await see(page, "HR.=<IMG SRC=X>");
  await field(page).fill("dw.events");
  await result(page, "More tables").waitFor();
  await result(page, "DW.EVENTS").first().click();
  await page.getByRole("heading", { name: "DW.EVENTS", exact: true }).waitFor();
  await field(page).fill("sales");
  await result(page, "Tables of SALES").click();
  await page.getByRole("heading", { name: "2 tables" }).waitFor();
  await field(page).fill("standby");
  await field(page).press("Enter");
  await see(page, "The fullest 25 of 200 spaces");
  assert.ok((await page.locator("#heat").boundingBox()).y < 400);
});

onDesktop(
  "a search that fails does not say that nothing matches",
  async (page) => {
    await page.route("**/api/search?*", (route) => route.fulfill({ status: 503, json: { error: "still reading" } }));
    await page.goto("silences");
    await field(page).fill("sales");
    await see(page, "Still reading.");
  },
  { failures: true },
);
