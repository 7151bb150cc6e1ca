/** A session on Teradata: loading the driver, logging on, running the SQL files, and giving up on calls that hang. */
package io.ampwatch.collector.teradata.jdbc;
