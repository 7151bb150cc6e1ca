/**
 * The feeds, each of which turns one kind of query into events, and the time budget that they share. FeedGroup lists
 * them all.
 */
package io.ampwatch.collector.teradata.feeds;
