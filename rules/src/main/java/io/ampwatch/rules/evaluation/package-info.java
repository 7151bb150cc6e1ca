/**
 * What lies between the rules and whoever runs them: the stores that they are given, and the outputs to which they
 * report.
 */
package io.ampwatch.rules.evaluation;
