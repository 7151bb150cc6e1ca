// What every page must pass.
const assert = require("node:assert/strict");
const { checkAccessibility, onDesktop, onPhone, see } = require("./pages.js");

/** Each page's address, and a text that shows it has loaded. */
const PAGES = [
  ["?system=prod", "What fails next"],
  ["space?system=night&database=EDW_PROD_CUSTOMER_STAGE_LOADING&kind=perm", "hard limit"],
  ["history?span=7d", "Episodes"],
  ["capacity?system=past", "Reclaimable now"],
  ["tables?q=sales", "CSV"],
  ["tables?system=past&database=GROWING&table=FACTS", "Size by the day"],
  ["silences", /There are none|End now/],
];

async function eachPage(page, check) {
  const { fullDisks } = await (await page.request.get("api/overview")).json();
  for (const [address, text] of [...PAGES, [fullDisks[0].console, "Firing since"]]) {
    await page.goto(address);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await see(page, text);
    await check(text);
  }
}

onDesktop("axe-core finds nothing serious on any page, in light or dark", async (page) => {
  await eachPage(page, () => checkAccessibility(page));
  await page.goto("runbook");
  await checkAccessibility(page);
});

onPhone("every page is accessible, and with text twice as large it keeps its width and its navigation", (page) =>
  eachPage(page, async (text) => {
    await checkAccessibility(page, ["light"]);
    await page.evaluate(() => document.documentElement.style.setProperty("font-size", "200%"));
    await see(page, text);
    const outside = await page.locator("header a:visible, header input").evaluateAll((all) =>
      all
        .filter((one) => {
          const { left, right, bottom } = one.getBoundingClientRect();
          return left < 0 || right > innerWidth || bottom > innerHeight / 2;
        })
        .map((one) => one.outerHTML),
    );
    assert.deepEqual(outside, []);
    assert.equal(await page.locator("body").evaluate((body) => getComputedStyle(body).fontSize), "30px");
  }),
);
