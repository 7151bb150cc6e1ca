/** Measures the packaged product. docs/performance.md gives the method and the results of each part. */
package io.ampwatch.benchmarks;
