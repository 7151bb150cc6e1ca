package io.ampwatch.sink;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When one receiver may be tried. Retries slow down, so that one that is down is not flooded. News does not wait for
 * them, so a message that always fails holds up no other; but while news fails too, it gathers into ever fewer messages.
 */
final class Backoff {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final int NEWS_TRIED_AT_ONCE = 3;

    private final Duration gap;
    private Instant anyAt = Instant.MIN;
    private Instant retryAt = Instant.MIN;
    private Instant newsAt = Instant.MIN;
    private Duration pause = FIRST_PAUSE;
    private int failedNews;

    Backoff(Duration gap) {
        this.gap = gap;
    }

    /** With nothing to retry, only news can show that the receiver is back. */
    boolean allowsNews(Instant now, boolean nothingToRetry) {
        return !now.isBefore(anyAt) && (!now.isBefore(newsAt) || (nothingToRetry && !now.isBefore(retryAt)));
    }

    boolean allowsRetry(Instant now) {
        return !now.isBefore(anyAt) && !now.isBefore(retryAt);
    }

    /** The receiver has given a final answer, be it yes or no. */
    void answered(Instant now) {
        anyAt = now.plus(gap);
        retryAt = Instant.MIN;
        newsAt = Instant.MIN;
        pause = FIRST_PAUSE;
        failedNews = 0;
    }

    void failed(boolean news, Duration retryAfter, Instant now) {
        anyAt = now.plus(Collections.max(List.of(gap, retryAfter)));
        if (!now.isBefore(retryAt)) {
            retryAt = now.plus(pause);
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
        if (news && ++failedNews >= NEWS_TRIED_AT_ONCE) {
            newsAt = now.plus(LONGEST_PAUSE.multipliedBy(1L << Math.min(7, failedNews - NEWS_TRIED_AT_ONCE)));
        }
    }
}
