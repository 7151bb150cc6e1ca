// A DBA follows an alert's link on a phone, and silences the alert by keyboard. Any failure ends it with an error.
const assert = require("node:assert/strict");
const { launch } = require("./browser.js");

const [executable, link, name] = process.argv.slice(2);

async function follow(page) {
  await page.goto(link);
  await page.getByRole("heading", { name: `${name} perm` }).waitFor();
  assert.equal(await page.locator("rect.hot title").textContent(), "AMP 1234: 10 GB");
  assert.ok((await page.locator("rect.bar").count()) <= 120);
  await page.getByRole("row", { name: "CULPRIT 1 KB 3 KB" }).waitFor();

  await page.getByRole("button", { name: "Copy the SQL" }).first().click();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /MODIFY DATABASE "<script>/);

  await page.getByRole("button", { name: "Silence" }).first().focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("<b>Known</b>");
  await page.keyboard.press("Enter");
  await page.getByText("silenced until").waitFor();
}

async function lookAround(page) {
  const open = async (tab, text) => {
    await page.getByRole("navigation").getByRole("link", { name: tab }).click();
    await page.getByText(text).first().waitFor();
    assert.equal(await page.locator("main script, main img, main b").count(), 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${tab} fits`);
  };
  await open("Silences", "<b>Known</b>");
  await open("Overview", "the fullest of 20 AMPs");
  assert.equal(await page.locator("a.heat path.heat-5").first().getAttribute("d"), "M61 0h1v1H61z");
  await page.getByRole("searchbox").pressSequentially("nothing", { delay: 400 });
  await page.getByText("No space matches").waitFor();
  assert.equal(await page.getByRole("searchbox").inputValue(), "nothing");
  await open("Tables", "=<img");
  await page.getByRole("link", { name: "=<img" }).click();
  await page.getByText("GROUP BY").waitFor();
}

async function main() {
  const browser = await launch(executable);
  try {
    const page = await browser.newPage({ viewport: { width: 390, height: 800 }, permissions: ["clipboard-read"] });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", () => faults.push("a name ran as a script"));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(new URL(link).origin) || faults.push(request.url()));
    await follow(page);
    await lookAround(page);
    assert.deepEqual(faults, []);
    await page.context().setOffline(true);
    await page.getByText("has not answered since").waitFor();
  } finally {
    await browser.close();
  }
}

main();
