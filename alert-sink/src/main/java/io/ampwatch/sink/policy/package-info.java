/**
 * One delivery policy for each kind of receiver: those that take plain messages, those that keep incidents, and those
 * that keep sets of labels.
 */
package io.ampwatch.sink.policy;
