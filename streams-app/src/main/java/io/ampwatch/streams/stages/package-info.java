/** The steps of the applications. They are thin: each hands its input to the rules, and writes what those report. */
package io.ampwatch.streams.stages;
