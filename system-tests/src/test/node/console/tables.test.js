const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { checkAccessibility, onBoth, onPhone, see } = require("./pages.js");

const pick = (page, name, label) => page.getByLabel(name, { exact: true }).selectOption({ label });
const firstRowIs = (page, text) => page.locator("#list tbody tr:first-child", { hasText: text }).waitFor();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFile(await file.path(), "utf8");
}

onBoth("one database is picked exactly, on screen and in both downloads", async (page) => {
  await page.goto("tables?system=prod&q=sales");
  await see(page, "PRE_SALES.LEADS");
  await pick(page, "database", "SALES");
  await see(page, "It holds 2 of 2 tables");
  assert.equal(await page.locator("#list tbody tr").count(), 2);
  for (const name of ["CSV", "Download the script"]) {
    const text = await download(page, name);
    assert.match(text, /"SALES"."ORDERS"/);
    assert.doesNotMatch(text, /PRE_SALES/);
  }
});

onBoth("a rule ranks by its own figure, columns sort, and a silenced finding is marked", async (page, screen) => {
  const data = { system: "prod", table: "LEADS", rule: "table-skew", length: "1h", comment: `known on ${screen}` };
  const { silence } = await (await page.request.post("api/silences", { data })).json();
  await page.goto("tables?system=prod&q=sales");
  await firstRowIs(page, "SALES.RETURNS");
  await pick(page, "rule", "table-skew");
  await firstRowIs(page, /PRE_SALES.LEADS.*table-skew, silenced/);
  assert.equal(await page.locator("#list").getByText("silenced").count(), 1);
  await page.request.delete(`api/silences/${silence.id}`, { data: {} });

  await page.getByRole("button", { name: "Waste" }).press("Enter");
  await firstRowIs(page, "SALES.ORDERS");
  await page.locator("th[aria-sort=ascending] :focus").waitFor();
  if (screen === "phone") await pick(page, "sort", "By skew factor");
  else await page.getByRole("button", { name: "Skew factor" }).click();
  await firstRowIs(page, "PRE_SALES.LEADS");
  await page.getByRole("cell", { name: "72", exact: true }).waitFor();
});

onBoth(
  "the script says what it leaves out and takes a budget, and the list goes past 200",
  async (page) => {
    await page.goto("tables?system=prod&database=DW");
    await see(page, /It holds 100 of 261 tables .* It leaves out 161 tables/);
    await page.getByText("The tables left out").press("Enter");
    await page.locator(".left-out").getByRole("link", { name: "DW.EVENTS", exact: true }).waitFor();
    await page.getByLabel("Scan budget").fill("1");
    await see(page, "The scan budget must be a size");
    await page.keyboard.type("GB");
    await see(page, /It holds \d of 261 tables/);
    assert.match(await download(page, "Download the script"), /of a budget of 1 GB/);

    await page.getByRole("link", { name: "Next" }).last().click();
    await see(page, "201 to 261 of 261");
    assert.match(await page.locator("#list tbody tr").last().textContent(), /^DW.EVENTSstale/);
    await page.getByLabel("Filter by name").pressSequentially("events_26");
    await firstRowIs(page, "DW.EVENTS_260");
  },
  { failures: true },
);

onBoth(
  "the advice on sampling is above the list and of the chosen system, and long names cut no figure",
  async (page) => {
    await page.goto("tables?system=standby");
    const advice = page.getByText("Sampling all AMPs would pay on standby");
    await advice.click();
    await see(page, "Set RandomAmpSampling to A");
    assert.ok((await advice.boundingBox()).y < (await page.locator("#list").boundingBox()).y);
    assert.ok(await page.locator("#list .scroll").evaluate((list) => list.scrollWidth <= list.clientWidth));
    await page.getByRole("cell", { name: "2.67 GB" }).first().waitFor();
    await checkAccessibility(page);
    await pick(page, "system", "prod");
    await advice.waitFor({ state: "detached" });
  },
);

onBoth("a table's page goes by its exact name, and says if there is no such table", async (page) => {
  await page.goto("tables?system=prod&database=dw&table=events");
  await page.getByRole("definition").getByText("20 MB").waitFor();
  await page.goto("tables?system=prod&database=DW&table=EVENT");
  await see(page, "No such table is known");
  assert.equal(await page.getByText("Nothing fires").count(), 0);
});

onPhone("a table whose name looks like markup has a page with its remedy", async (page) => {
  await page.goto("tables?system=default");
  await see(page, "=<img");
  await page.getByRole("link", { name: "=<img" }).click();
  await page.getByText("GROUP BY").waitFor();
});

onPhone("a large table's page has its size by the day", async (page) => {
  await page.goto("tables?system=past&database=GROWING&table=FACTS");
  await see(page, ": 499 GB");
});
