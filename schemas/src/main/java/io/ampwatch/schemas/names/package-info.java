/**
 * How names compare, the keys that are made from them, and the names of rules and feeds. Stored data depends on these.
 */
package io.ampwatch.schemas.names;
