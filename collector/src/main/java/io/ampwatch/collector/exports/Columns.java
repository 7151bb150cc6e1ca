package io.ampwatch.collector.exports;

import java.util.List;
import java.util.stream.Stream;

/** The columns that AmpWatch knows, grouped by the part that they play in a row. */
final class Columns {
    static final String TIME = "CollectedAt";
    static final String LOG_DATE = "LogDate";
    static final String LOG_TIME = "LogTime";
    static final String DATABASE = "DatabaseName";
    static final String TABLE = "TableName";
    static final String VPROC = "Vproc";

    /** These say what a row is about. Every row has a value in each one that its file has, unless it is a total. */
    static final List<String> KEYS = List.of(TIME, LOG_DATE, DATABASE, TABLE, VPROC);

    static final List<String> NUMBERS = union(SpaceView.NUMBERS, TableView.NUMBERS);
    static final List<String> TIMES = union(List.of(TIME), TableView.TIMES);
    static final List<String> ALL = union(KEYS, List.of(LOG_TIME), NUMBERS, TIMES, SpaceView.TEXTS, TableView.TEXTS);

    private Columns() {}

    @SafeVarargs
    private static List<String> union(List<String>... lists) {
        return Stream.of(lists).flatMap(List::stream).distinct().toList();
    }
}
