/** AmpWatch's topics, how to reach them, and how values lie on them. */
package io.ampwatch.transport.kafka;
