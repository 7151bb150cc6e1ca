/** The limits that Teradata enforces on a space and on each of its AMPs, in exact arithmetic. */
package io.ampwatch.rules.limits;
