package io.ampwatch.collector.teradata;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The present row of a result, by column names. A column that an older release lacks is NULL. */
final class Row {
    private final ResultSet result;
    private final Calendar zone;
    private final Map<String, Integer> positions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Row(ResultSet result, ZoneId zone) throws SQLException {
        this.result = result;
        this.zone = Calendar.getInstance(TimeZone.getTimeZone(zone), Locale.ROOT);
        ResultSetMetaData columns = result.getMetaData();
        for (int i = columns.getColumnCount(); i >= 1; i--) {
            positions.put(columns.getColumnLabel(i).strip(), i);
        }
    }

    /** Without the padding of CHAR. Empty for NULL. */
    String text(String column) throws SQLException {
        Integer position = positions.get(column);
        return position == null
                ? ""
                : requireNonNullElse(result.getString(position), "").strip();
    }

    @Nullable
    String textOrNull(String column) throws SQLException {
        String text = text(column);
        return text.isEmpty() ? null : text;
    }

    /** 0 for NULL. */
    BigDecimal number(String column) throws SQLException {
        Integer position = positions.get(column);
        return position == null ? BigDecimal.ZERO : requireNonNullElse(result.getBigDecimal(position), BigDecimal.ZERO);
    }

    /** 0 for NULL, and for the negative figures that Teradata's accounting sometimes shows. */
    long count(String column) throws SQLException {
        Integer position = positions.get(column);
        return position == null ? 0 : Math.max(0, result.getLong(position));
    }

    @Nullable
    Instant time(String column) throws SQLException {
        Timestamp time = result.getTimestamp(column, zone);
        return time == null ? null : time.toInstant();
    }
}
