const assert = require("node:assert/strict");
const { drawnShare, onPhone, see } = require("./pages.js");

onPhone("the capacity plan leads from a system to a database's growth, in light and dark", async (page) => {
  await page.goto("capacity");
  await see(page, "too short for a rate or a date");
  await page.getByLabel("system", { exact: true }).selectOption("past");
  await page.getByRole("row", { name: "GROWING +10 GB" }).getByRole("link").click();
  await see(page, "Capacity of GROWING");
  assert.ok((await drawnShare(page, "past")) > 0.2);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.ok((await drawnShare(page, "past")) > 0.2, "the chart takes the dark colours");
});
