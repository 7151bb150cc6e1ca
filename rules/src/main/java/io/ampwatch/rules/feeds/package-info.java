/** Whether telemetry still arrives, from a collector or from regular imports. */
package io.ampwatch.rules.feeds;
