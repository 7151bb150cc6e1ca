/** The SQL that alerts propose: a diagnosis, a change and its undo. AmpWatch never runs it. */
package io.ampwatch.rules.remedies;
