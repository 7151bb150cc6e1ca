// Runs the *.test.js files beside it, one after another in one browser. ConsoleIT starts it, with the service that
// they look at. To run only some, give Maven or Java -Dbrowser.tests=space,history.
const { readdirSync } = require("node:fs");
const { after, before, describe } = require("node:test");
const { start, stop } = require("./pages.js");

const [executable, alertLink, only] = process.argv.slice(2);
const topics = only ? only.split(",") : readdirSync(__dirname).flatMap((file) => file.match(/.+(?=\.test\.js$)/) ?? []);

describe("the console", () => {
  before(() => start(executable, alertLink));
  after(stop);
  for (const topic of topics) describe(topic, () => void require(`./${topic}.test.js`));
});
