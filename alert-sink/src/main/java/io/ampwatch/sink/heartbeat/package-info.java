/** Calls to an outside watchdog, which stop when an alert would not get through. */
package io.ampwatch.sink.heartbeat;
