package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;

/** Sends one thread's events. It reports the failures of its own events, and never those of another outlet. */
public interface Outlet extends Events {
    /** Waits until all that was sent has arrived, or throws a SendFailure. Either way nothing is pending after it. */
    void flush();
}
