package io.ampwatch.collector.teradata.feeds;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.teradata.jdbc.ResultRow;
import io.ampwatch.schemas.avro.AmpFigures;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Readings;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Gathers one database's rows of DBC.DiskSpaceV, in the order of their AMPs, into a sample for each kind. */
final class DiskSpaceRows {
    private final String database;
    private final int missingSkew;
    private final Map<SpaceKind, List<AmpReading>> readings = new EnumMap<>(SpaceKind.class);
    private BigDecimal fingerprint = BigDecimal.ZERO;

    /** {@code missingSkew} is the SKEW of a row that lacks it, or has NULL. */
    DiskSpaceRows(String database, int missingSkew) {
        this.database = database;
        this.missingSkew = missingSkew;
    }

    String database() {
        return database;
    }

    BigDecimal fingerprint() {
        return fingerprint;
    }

    void add(ResultRow row) throws SQLException {
        fingerprint = fingerprint.add(row.number("Fingerprint"));
        for (SpaceKind kind : SpaceKind.values()) {
            AmpReading reading = new AmpReading();
            reading.setKind(kind);
            reading.setVproc((int) row.count("Vproc"));
            for (AmpColumn column : AmpColumn.ALL) {
                // A profile cannot limit perm, so the view has no such column.
                if (column != AmpColumn.MAX_PROFILE || kind != SpaceKind.PERM) {
                    column.set(reading, row.count(column.title(kind)));
                }
            }
            if (row.textOrNull(AmpColumn.SKEW.title(kind)) == null) {
                reading.setSkewPercent(missingSkew);
            }
            readings.computeIfAbsent(kind, first -> new ArrayList<>()).add(reading);
        }
    }

    /** A database with fewer rows than the system has AMPs gives incomplete samples. */
    List<SpaceSample> samples(Instant at, int systemAmps) {
        List<SpaceSample> samples = new ArrayList<>();
        for (List<AmpReading> amps : readings.values()) {
            AmpReading last = amps.get(amps.size() - 1);
            last.setDatabase(database);
            last.setSampledAt(at);
            last.setAmps(Math.max(systemAmps, amps.size()));
            List<AmpFigures> figures = amps.stream().map(Readings::figures).toList();
            samples.add((SpaceSample) Readings.combine(last, figures).getEvent());
        }
        return samples;
    }
}
