// What a DBA sees who was woken by an alert about the system "night".
const assert = require("node:assert/strict");
const { alertLink, onBoth, onDesktop, onPhone, see } = require("./pages.js");

/** The link that receivers get for an alert, once it fires. */
async function linkOf(page, rule, database) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await page.waitForTimeout(200)) {
    const { alerts } = await (await page.request.get("api/overview")).json();
    const alert = alerts.find((one) => one.system === "night" && one.rule === rule && one.database === database);
    if (alert) return alert.console;
  }
  assert.fail(`${rule} does not fire for ${database}`);
}

/** The text that can be read without scrolling. */
const firstScreen = (page) =>
  page.evaluate(() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    const seen = [];
    while (texts.nextNode()) {
      const range = new Range();
      range.selectNode(texts.currentNode);
      const { height, bottom, right } = range.getBoundingClientRect();
      if (height > 0 && bottom <= innerHeight && right <= innerWidth) seen.push(texts.currentNode.data.trim());
    }
    // A long name is in several pieces, so that it can wrap.
    return seen.join(" ").replaceAll("_ ", "_");
  });

const colour = (locator) => locator.evaluate((element) => getComputedStyle(element).color);
const criticalColour = (page) =>
  page
    .locator(".badge.critical")
    .first()
    .evaluate((badge) => getComputedStyle(badge).backgroundColor);

onPhone("the first screen of each kind of alert says how grave, where, when and why, and what to do", async (page) => {
  for (const [rule, database, words] of [
    ["space-limit", "EDW_PROD_CUSTOMER_STAGE_LOADING", /critical.*Runs out in \d+ min Hottest AMP 2 84%.*Cause skew/],
    ["space-limit", "EDW_PROD_BATCH_USER_PEAKED", /critical.*Peak seen .* ago.*Peaked on AMP 3 99%.*Cause skew/],
    [
      "space-limit",
      "EDW_PROD_BATCH_USER_ABORTED",
      /critical.*Aborted \d+ min ago AMP unknown Cause unknown.*session 78/,
    ],
    ["space-limit", "DBC", /critical.*Runs out not foreseen.*AMP 0 88%.*Cause full/],
    ["space-limit", "RESTORED", /warning.*Time left none its limit is 0/],
    ["system-space", null, /night.*critical.*AMP 1 to 9\d%.*Cause: skew/],
  ]) {
    await page.goto(await linkOf(page, rule, database));
    await see(page, "Firing since");
    const seen = await firstScreen(page);
    for (const wanted of [words, new RegExp(database ?? rule), /Remedy I am on it Silence/]) {
      assert.match(seen, wanted);
    }
  }
  await page.goto("tables?system=default&database=HR&table==<img src=x>");
  await see(page, "Firing since");
  assert.match(await firstScreen(page), /info.*Remedy Silence/);
});

onBoth("after a peak the page marks the AMP that had it, and the keyboard leads to the remedy", async (page) => {
  await page.goto(await linkOf(page, "space-limit", "EDW_PROD_BATCH_USER_PEAKED"));
  await page.getByRole("img", { name: "AMP 3 peaked at 9.9 GB" }).waitFor();
  assert.equal(await page.locator("rect.hot title").textContent(), "AMP 3: 0 B");
  assert.doesNotMatch(await firstScreen(page), /Fill 20%/);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  for (let tabs = 0; (await page.locator(":focus").textContent()) !== "Remedy"; tabs++) {
    assert.ok(tabs < 6, "the remedy is a few tabs from the skip link");
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /EDW_PROD_BATCH_USER_PEAKED/);
});

onBoth("what fails next begins with full disks and DBC, and being out of room looks critical", async (page) => {
  await linkOf(page, "system-space", null);
  await page.goto("./");
  const items = page.locator("section", { hasText: "What fails next" }).getByRole("listitem");
  await see(page, "disks filling");
  const [first, second, ...rest] = await items.allTextContents();
  assert.match(first, /All of night.*AMP 1/);
  assert.match(second, /DBC perm88% full/);
  assert.match(rest.join("\n"), /out of room.*LOADING permin \d+ min.*PEAKED spoolpeaked.*AMP 3 peaked at 9.9 GB/s);
  assert.equal(await colour(items.getByText("out of room").first()), await criticalColour(page));
  await see(page, "oldest space 6 hours ago");

  await page.goto(alertLink());
  assert.equal(await colour(page.locator(".facts dd").first()), await criticalColour(page));
});

onBoth("a space that a live feed has left behind shows its own age, and looks old", async (page) => {
  await page.goto("space?system=night&database=LEFT_BEHIND&kind=perm");
  await see(page, "old: sampled 6 hours ago");
  assert.doesNotMatch(await firstScreen(page), /\d (s|min) ago/);
  assert.equal(await page.locator(".figures").evaluate((row) => getComputedStyle(row).borderStyle), "dashed");
});

onDesktop("a file that was exported hours before its import does not pass for a fresh one", async (page) => {
  await page.route("**/api/space?*", async (route) => {
    const view = await (await route.fetch()).json();
    view.now = new Date(Date.parse(view.now) + 6 * 3_600_000).toISOString();
    view.feeds[0].arrival = view.now;
    await route.fulfill({ json: view });
  });
  await page.goto(await linkOf(page, "space-limit", "EDW_PROD_CUSTOMER_STAGE_LOADING"));
  await see(page, "old: sampled 6 hours ago");
  await see(page, "was due 5 hours ago");
});

onPhone(
  "the link of a system's alert that has ended says so",
  async (page) => {
    await page.goto("alert?id=0123");
    await see(page, "This alert does not fire now");
  },
  { failures: true },
);
