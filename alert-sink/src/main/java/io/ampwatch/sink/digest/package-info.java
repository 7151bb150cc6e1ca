/** The daily message with the info alerts that have the most bytes at stake. */
package io.ampwatch.sink.digest;
