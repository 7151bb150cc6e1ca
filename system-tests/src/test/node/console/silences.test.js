const assert = require("node:assert/strict");
const { alertLink, HOT_NAME, onPhone, see } = require("./pages.js");

onPhone("a DBA silences just one alert by keyboard", async (page) => {
  await page.goto(alertLink());
  await page.getByRole("button", { name: "Silence" }).first().focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("<b>Known</b>");
  await page.keyboard.press("Enter");
  await page.getByText("silenced until").waitFor();

  await page.getByRole("navigation").getByRole("link", { name: "Silences" }).click();
  await see(page, "<b>Known</b>");
  const { silences } = await (await page.request.get("api/silences")).json();
  const { id, matchers } = silences.find(({ comment }) => comment === "<b>Known</b>");
  assert.deepEqual(Object.values(matchers).flat().sort(), [
    HOT_NAME.replace("*", "\\*"),
    "default",
    "perm",
    "space-limit",
  ]);
  await page.request.delete(`api/silences/${id}`, { data: {} });
});
