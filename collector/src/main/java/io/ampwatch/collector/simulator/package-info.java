/**
 * A simulated Teradata system for the demo, the tests and the benchmarks. Start reading at Warehouse for loads and
 * tables, and at Hierarchy for owners and MODIFY.
 */
package io.ampwatch.collector.simulator;
