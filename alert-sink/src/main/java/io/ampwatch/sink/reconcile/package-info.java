/**
 * The loop that compares the current alerts with what one receiver was sent, and sends the difference. It decides what
 * goes out and when, and knows no vendor.
 */
package io.ampwatch.sink.reconcile;
