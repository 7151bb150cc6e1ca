/**
 * The rules, as plain code with no Kafka, clock or I/O, so that the service and check decide alike. Start at {@link
 * io.ampwatch.rules.SpaceEvaluator}, or for tables at TableEvaluator.
 */
package io.ampwatch.rules;
