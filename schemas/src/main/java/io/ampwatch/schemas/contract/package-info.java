/** The bounds that telemetry must keep beyond its Avro schemas, which are in src/main/avro. */
package io.ampwatch.schemas.contract;
