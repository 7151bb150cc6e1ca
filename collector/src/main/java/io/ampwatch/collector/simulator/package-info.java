/** A simulated Teradata system for the demo, the tests and the benchmarks. Start reading at Warehouse. */
package io.ampwatch.collector.simulator;
