// Holds dashboards, and each panel's options, against the types that Grafana publishes.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const Ajv = require("ajv");
const { createGenerator } = require("ts-json-schema-generator");

const types = path.resolve(path.dirname(require.resolve("@grafana/schema")), "../types/raw");
const tsconfig = path.resolve(__dirname, "../../../../tsconfig.json");
const ajv = new Ajv({ strict: false, allErrors: true });
const validators = new Map();

function check(file, type, value, place) {
  const key = file + type;
  if (!validators.has(key)) {
    const generator = createGenerator({
      path: path.join(types, file),
      type,
      tsconfig,
      skipTypeCheck: true,
      jsDoc: "none",
    });
    validators.set(key, ajv.compile(generator.createSchema(type)));
  }
  const validate = validators.get(key);
  assert.ok(validate(value), `${place}: ${JSON.stringify(validate.errors)}`);
}

for (const file of process.argv.slice(2)) {
  const dashboard = JSON.parse(fs.readFileSync(file, "utf8"));
  check("dashboard/x/types.gen.d.ts", "Dashboard", dashboard, file);
  for (const { type, title, options, fieldConfig } of dashboard.panels.filter(({ type }) => type !== "row")) {
    const own = `composable/${type}/panelcfg/x/types.gen.d.ts`;
    check(own, "Options", options, `${file}, ${title}`);
    if (fieldConfig.defaults.custom) check(own, "FieldConfig", fieldConfig.defaults.custom, `${file}, ${title}`);
  }
}
