package io.ampwatch.sink.reconcile;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Decides when one receiver may be tried. Retries slow down, so that a receiver that is down is not flooded. News, which
 * is the first attempt of a message, does not wait for them, so a message that always fails holds up no other. While
 * news keeps failing too, it waits ever longer, and so gathers into fewer messages.
 */
final class Backoff {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final int NEWS_TRIED_AT_ONCE = 3;

    private final Duration gap;
    private Instant nextAttemptAt = Instant.MIN;
    private Instant nextRetryAt = Instant.MIN;
    private Instant nextNewsAt = Instant.MIN;
    private Duration pause = FIRST_PAUSE;
    private int failedNews;

    Backoff(Duration gap) {
        this.gap = gap;
    }

    /** With nothing to retry, only news can show that the receiver is back. */
    boolean allowsNews(Instant now, boolean nothingToRetry) {
        return !now.isBefore(nextAttemptAt)
                && (!now.isBefore(nextNewsAt) || (nothingToRetry && !now.isBefore(nextRetryAt)));
    }

    boolean allowsRetry(Instant now) {
        return !now.isBefore(nextAttemptAt) && !now.isBefore(nextRetryAt);
    }

    /** The receiver has given a final answer, be it yes or no. */
    void answered(Instant now) {
        nextAttemptAt = now.plus(gap);
        nextRetryAt = Instant.MIN;
        nextNewsAt = Instant.MIN;
        pause = FIRST_PAUSE;
        failedNews = 0;
    }

    void failed(boolean news, Duration retryAfter, Instant now) {
        nextAttemptAt = now.plus(Collections.max(List.of(gap, retryAfter)));
        if (!now.isBefore(nextRetryAt)) {
            nextRetryAt = now.plus(pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
        if (news && ++failedNews >= NEWS_TRIED_AT_ONCE) {
            nextNewsAt = now.plus(LONGEST_PAUSE.multipliedBy(1L << Math.min(7, failedNews - NEWS_TRIED_AT_ONCE)));
        }
    }
}
