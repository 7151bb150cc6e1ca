// Confluent's own Avro serde, between the command line and hexadecimal lines.
const {
  AvroDeserializer,
  AvroSerializer,
  HeaderSchemaIdSerializer,
  SchemaRegistryClient,
  SerdeType,
} = require("@confluentinc/schemaregistry");

const [url, action, ...args] = process.argv.slice(2);
const client = new SchemaRegistryClient({ baseURLs: [url] });

// Only the fields without a default, as a script would declare them.
const reading = {
  type: "record",
  name: "AmpReading",
  fields: [
    { name: "system", type: "string" },
    { name: "database", type: "string" },
    { name: "kind", type: { type: "enum", name: "SpaceKind", symbols: ["PERM", "SPOOL", "TEMP"] } },
    ...["amps", "vproc"].map((name) => ({ name, type: "int" })),
    ...["sampledAt", "quotaBytes", "usedBytes"].map((name) => ({ name, type: "long" })),
  ],
};

async function write(form, database) {
  const topic = "ampwatch-amp-readings";
  await client.register(`${topic}-value`, { schemaType: "AVRO", schema: JSON.stringify(reading) });
  const serializer = new AvroSerializer(client, SerdeType.VALUE, {
    useLatestVersion: true,
    subjectNameStrategyType: "TOPIC",
    ...(form === "header" && { schemaIdSerializer: HeaderSchemaIdSerializer }),
  });
  const headers = {};
  const full = { amps: 1, vproc: 0, sampledAt: Date.now(), quotaBytes: 5e9, usedBytes: 5e9 };
  const value = await serializer.serialize(topic, { system: "prod", database, kind: "PERM", ...full }, headers);
  return [value, ...Object.values(headers)].map((bytes) => bytes.toString("hex")).join("\n");
}

async function read(hex) {
  const deserializer = new AvroDeserializer(client, SerdeType.VALUE, { subjectNameStrategyType: "TOPIC" });
  return JSON.stringify(await deserializer.deserialize("ampwatch-alerts", Buffer.from(hex, "hex")));
}

({ write, read })[action](...args).then(console.log);
