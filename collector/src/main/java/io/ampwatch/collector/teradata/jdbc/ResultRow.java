package io.ampwatch.collector.teradata.jdbc;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One row of a result, by column names. A missing column is an error, unless the statement left it out on purpose. */
public final class ResultRow {
    /** The SQLSTATE for a column that does not exist. */
    private static final String NO_SUCH_COLUMN = "42S22";

    /** How far Teradata's clock may be ahead of ours. */
    private static final int CLOCK_LEAD_SECONDS = 60;

    private final Map<String, Integer> positions;
    private final @Nullable Object[] values;
    private final Set<String> leftOut;
    private final ZoneId zone;

    private ResultRow(Map<String, Integer> positions, @Nullable Object[] values, Set<String> leftOut, ZoneId zone) {
        this.positions = positions;
        this.values = values;
        this.leftOut = leftOut;
        this.zone = zone;
    }

    /**
     * Reads the next rows, up to so many.
     *
     * @param leftOut the columns that were not asked for since the release lacks them; they count as NULL
     */
    static List<ResultRow> fetch(ResultSet result, int most, Set<String> leftOut, ZoneId zone) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < columns.getColumnCount(); i++) {
            positions.put(columns.getColumnLabel(i + 1).strip(), i);
            // Under COLUMN_NAME=OFF the label is the column's title.
            positions.putIfAbsent(columns.getColumnName(i + 1).strip(), i);
        }
        List<ResultRow> rows = new ArrayList<>();
        while (rows.size() < most && result.next()) {
            @Nullable Object[] values = new Object[columns.getColumnCount()];
            for (int i = 0; i < values.length; i++) {
                values[i] = result.getObject(i + 1);
            }
            rows.add(new ResultRow(positions, values, leftOut, zone));
        }
        return rows;
    }

    public boolean wasLeftOut(String column) {
        return !positions.containsKey(column) && leftOut.contains(column);
    }

    /** Without the padding of CHAR. Empty for NULL. */
    public String text(String column) throws SQLException {
        Object value = value(column);
        return value == null ? "" : value.toString().strip();
    }

    public @Nullable String textOrNull(String column) throws SQLException {
        String text = text(column);
        return text.isEmpty() ? null : text;
    }

    /** 0 for NULL. */
    public BigDecimal number(String column) throws SQLException {
        Number number = numeric(column);
        return number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
    }

    /** 0 for NULL, and for the negative figures that Teradata's accounting sometimes shows. */
    public long count(String column) throws SQLException {
        return Math.max(0, numeric(column).longValue());
    }

    /**
     * A past time in the system's zone. The SQL must cast it to text, since the driver converts a TIMESTAMP through the
     * JVM's zone, even for {@code getString}. A time in the hour that repeats each autumn is taken as the second
     * occurrence, unless that is still to come.
     */
    public @Nullable Instant time(String column, Instant now) throws SQLException {
        Object value = value(column);
        if (value == null) {
            return null;
        }
        if (!(value instanceof String text)) {
            throw unreadable(column, "a time as text");
        }
        try {
            ZonedDateTime first =
                    LocalDateTime.parse(text.strip().replace(' ', 'T')).atZone(zone);
            Instant second = first.withLaterOffsetAtOverlap().toInstant();
            return second.isAfter(now.plusSeconds(CLOCK_LEAD_SECONDS)) ? first.toInstant() : second;
        } catch (DateTimeParseException e) {
            throw unreadable(column, "a time like 2026-01-31 23:59:00");
        }
    }

    private Number numeric(String column) throws SQLException {
        Object value = value(column);
        if (value == null) {
            return 0;
        }
        if (value instanceof Number number) {
            return number;
        }
        throw unreadable(column, "a number");
    }

    private @Nullable Object value(String column) throws SQLException {
        Integer position = positions.get(column);
        if (position == null && !wasLeftOut(column)) {
            throw new SQLException("the result has no column " + column, NO_SUCH_COLUMN);
        }
        return position == null ? null : values[position];
    }

    private static SQLException unreadable(String column, String expected) {
        return new SQLException("the column " + column + " does not hold " + expected);
    }
}
