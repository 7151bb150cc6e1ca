/** The threads that run each feed when its round is due, and that count and log how it fares. */
package io.ampwatch.collector.teradata.polling;
