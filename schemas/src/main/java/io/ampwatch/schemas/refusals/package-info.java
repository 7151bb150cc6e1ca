/**
 * The faults that AmpWatch explains in one line, by what follows from them: a dead letter, the end of a command, or a
 * failed send.
 */
package io.ampwatch.schemas.refusals;
