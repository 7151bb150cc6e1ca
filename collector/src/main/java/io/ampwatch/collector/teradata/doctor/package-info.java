/** What {@code ampwatch doctor} tries on a Teradata system: the logon, each feed, and what AmpWatch assumes of it. */
package io.ampwatch.collector.teradata.doctor;
