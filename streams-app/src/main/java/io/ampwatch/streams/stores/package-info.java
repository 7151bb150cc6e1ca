/** The state stores, each backed by a changelog topic. */
package io.ampwatch.streams.stores;
