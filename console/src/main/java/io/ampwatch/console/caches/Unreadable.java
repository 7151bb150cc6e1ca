package io.ampwatch.console.caches;

import java.util.List;

/**
 * What the caches lack because it could not be decoded, in words.
 *
 * @param ofStatuses those of {@code all} that are about the statuses of spaces and tables, from which downloads are made
 */
public record Unreadable(List<String> all, List<String> ofStatuses) {
    public static final Unreadable NOTHING = new Unreadable(List.of(), List.of());
}
