/** A small typed layer over the Processor API: stages, their outputs, and dead letters for bad input. */
package io.ampwatch.streams.topology;
