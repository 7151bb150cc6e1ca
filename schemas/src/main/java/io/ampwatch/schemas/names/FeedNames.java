package io.ampwatch.schemas.names;

import io.ampwatch.schemas.avro.TableFeed;

/** What the live feeds are called in stored state, metrics and the reasons of telemetry-silent. */
public final class FeedNames {
    public static final String SPACE = "space";
    public static final String SESSION = "session";
    public static final String ERROR = "error";

    private FeedNames() {}

    public static String of(TableFeed feed) {
        return feed == TableFeed.SIZES ? "size" : "statistics";
    }
}
