/** The latest wording of each firing alert, which a message takes at the moment that it is sent. */
package io.ampwatch.sink.wordings;
