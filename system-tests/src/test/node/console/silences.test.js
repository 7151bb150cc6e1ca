const assert = require("node:assert/strict");
const { alertLink, checkAccessibility, HOT_NAME, onBoth, see } = require("./pages.js");

const button = (page, name) => page.getByRole("button", { name }).first();
const notice = (page) => page.locator(".notice");
const inForce = async (page) => (await (await page.request.get("api/silences")).json()).silences;

/** Two taps on one spot, with time between them for the page to change. */
async function doubleTap(page, target, changed) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  await tap();
  await Promise.race([changed.waitFor(), page.waitForTimeout(300)]);
  await tap();
  await changed.waitFor();
}

/** The History page asks only every ten seconds, so it is opened once the service has the news. */
async function untilTakenBackInHistory(page, words) {
  for (let tries = 0; tries < 300; tries++) {
    const { episodes = [] } = await (await page.request.get("api/history?system=default")).json();
    if (episodes.some((one) => one.acknowledgements.some(({ note, ending }) => note === words && ending))) return;
    await page.waitForTimeout(100);
  }
}

onBoth("a double tap silences just one alert once, and a keyboard can undo it", async (page) => {
  await page.goto(alertLink());
  await button(page, "Silence").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.type("<b>Known</b>");
  await checkAccessibility(page);
  await doubleTap(
    page,
    page.getByRole("dialog").getByRole("button", { name: "Silence" }),
    notice(page).getByText("Silenced until"),
  );

  await see(page, `system default · database ${HOT_NAME} · perm · space-limit`);
  await page.getByRole("main").getByText("silenced until").waitFor();
  const made = (await inForce(page)).filter(({ comment }) => comment === "<b>Known</b>");
  assert.deepEqual(
    made.map(({ matchers }) => matchers.databases),
    [[HOT_NAME.replace("*", "\\*")]],
  );

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await see(page, "Ended the silence");
  await page.getByRole("main").getByText("silenced until").waitFor({ state: "detached" });
});

onBoth("a double tap ends one silence, and the list fits, shows no escapes and marks a typo", async (page, screen) => {
  const ids = [];
  for (const [database, comment] of [
    [HOT_NAME, `First on the ${screen}`],
    ["MISSPELT", `${"x".repeat(450)}${screen}`],
  ]) {
    const data = { system: "default", database, comment, length: `${ids.length + 1}h` };
    ids.push((await (await page.request.post("api/silences", { data })).json()).silence.id);
  }
  const left = async () => (await inForce(page)).map(({ id }) => id).filter((id) => ids.includes(id));
  await page.goto("silences");
  await see(page, `database ${HOT_NAME}`);
  await see(page, "Entry 1: database like NO_SUCH_*");
  const typos = page.getByRole("listitem").filter({ hasText: "It matches no system" });
  assert.match(await typos.filter({ hasText: screen }).textContent(), /MISSPELT/);

  await doubleTap(page, button(page, "End now: First"), button(page, "Ended: First"));
  assert.deepEqual(await left(), [ids[1]]);
  await checkAccessibility(page);

  await button(page, "Undo").click();
  await button(page, "End now: First").waitFor();
  assert.deepEqual(await left(), ids);
  for (const id of ids) await page.request.delete(`api/silences/${id}`, { data: {} });
});

onBoth("an acknowledgement shows on the alert and in the history, and can be taken back", async (page, screen) => {
  const words = `<b>Purging</b> on the ${screen}`;
  await page.goto(alertLink());
  await button(page, "I am on it").press("Enter");
  await page.keyboard.type(words);
  await page.keyboard.press("Enter");
  await see(page, new RegExp(`Acknowledged by console at .* UTC: ${words}`));

  await button(page, "Take back").press("Enter");
  await see(page, "Ended the acknowledgement");
  await button(page, "I am on it").waitFor();

  await untilTakenBackInHistory(page, words);
  await page.goto("history?system=default");
  await page.getByRole("listitem").filter({ hasText: words }).getByText("Story").press("Enter");
  await see(page, `console acknowledged it: ${words}`);
  await see(page, "The acknowledgement was taken back.");
});

// ChangesApiTest has the service's side of this.
onBoth("a silence that Kafka has not taken shows as pending, and then what came of it", async (page) => {
  const now = new Date().toISOString();
  const silence = { id: "p", matchers: { systems: ["default"] }, endsAt: "2999-01-01T00:00:00Z" };
  const pending = { key: "silence/p", state: "pending", askedAt: now, silence };
  let changes = [pending];
  await page.route("**/api/changes", (route) => route.fulfill({ json: { changes, now } }));
  await page.route("**/api/silences", (route) =>
    route.request().method() === "POST" ? route.fulfill({ status: 202, json: { ...pending, now } }) : route.continue(),
  );
  await page.goto(alertLink());
  await button(page, "Silence").click();
  await page.getByLabel("Why").fill("Later");
  await page.keyboard.press("Enter");
  await see(page, "Waiting for Kafka to store the silence: system default. That has no effect yet");
  changes = [{ ...pending, state: "stored" }];
  await see(page, "Silenced until 2999-01-01");

  changes = [pending, { ...pending, state: "failed", settledAt: now, problem: "Kafka refused it" }];
  await page.goto("silences");
  await see(page, "Could not store the silence: system default. Kafka refused it.");
  await button(page, "Cancel").waitFor();
});
