// Makes the pictures in docs/images from the demo, at the moment when its load pages. It needs chromium on the PATH.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { launch } = require("./browser.js");

const root = path.resolve(__dirname, "../../../..");
const folder = process.argv[2] ?? path.join(root, "docs/images");
const space = "space?system=simulated&database=STAGE_ORDERS&kind=perm";
const PHONE = 390;
const shots = [
  ["overview", "", 1280, "light"],
  ["space", space, 1280, "dark"],
  ["morning", "space?system=simulated&database=ETL_FIN&kind=spool", 1280, "light"],
  ["history", "history?span=7d", 1280, "light"],
  ["capacity", "capacity", 1280, "light"],
  ["tables", "tables", 1280, "light"],
  ["phone-overview", "", PHONE, "dark"],
  ["phone-space", space, PHONE, "light"],
];

async function main() {
  const browser = await launch(execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim());
  const demo = spawn(path.join(root, "ampwatch"), ["demo"], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const paged = new Promise((resolve, reject) => {
      demo.stdout.on("data", (text) => text.includes("CRITICAL") && resolve());
      demo.on("exit", () => reject(new Error("The demo has ended.")));
    });
    const tabs = [];
    for (const [name, at, width, colorScheme] of shots) {
      tabs.push({
        name,
        at,
        page: await browser.newPage({ viewport: { width, height: width === PHONE ? 720 : 420 }, colorScheme }),
      });
    }
    await paged;
    // The demo mends the space within seconds, so the pages that show its alert come first.
    const urgent = tabs.filter(({ at }) => at === "" || at === space);
    await Promise.all(urgent.map(show));
    await Promise.all(tabs.filter((tab) => !urgent.includes(tab)).map(show));
    for (const { name, page } of tabs) {
      // A phone's picture is its first screen.
      await page.screenshot({ path: path.join(folder, `${name}.png`), fullPage: page.viewportSize().width > PHONE });
    }
  } finally {
    await browser.close();
    if (demo.kill()) await once(demo, "exit");
  }
}

/** The page stays as it first was. */
async function show({ page, at }) {
  await page.goto(`http://127.0.0.1:8470/${at}`);
  await page.locator("h1").waitFor();
  if (/^(space|capacity)/.test(at)) await page.locator("time-chart canvas").waitFor();
  await page.route("**/api/**", () => {});
}

main();
