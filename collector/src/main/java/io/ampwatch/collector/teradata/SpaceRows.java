package io.ampwatch.collector.teradata;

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
final class SpaceRows {
    private static final Map<SpaceKind, String> COLUMNS =
            Map.of(SpaceKind.PERM, "Perm", SpaceKind.SPOOL, "Spool", SpaceKind.TEMP, "Temp");

    private final String database;
    private final Map<SpaceKind, List<AmpFigures>> amps = new EnumMap<>(SpaceKind.class);
    private final Map<SpaceKind, Integer> skew = new EnumMap<>(SpaceKind.class);
    private BigDecimal fingerprint = BigDecimal.ZERO;

    SpaceRows(String database) {
        this.database = database;
    }

    String database() {
        return database;
    }

    BigDecimal fingerprint() {
        return fingerprint;
    }

    void add(Row row) throws SQLException {
        fingerprint = fingerprint.add(row.number("Fingerprint"));
        for (Map.Entry<SpaceKind, String> kind : COLUMNS.entrySet()) {
            String name = kind.getValue();
            skew.put(kind.getKey(), (int) row.count(name + "Skew"));
            amps.computeIfAbsent(kind.getKey(), key -> new ArrayList<>())
                    .add(new AmpFigures(
                            (int) row.count("Vproc"),
                            row.count("Max" + name),
                            kind.getKey() == SpaceKind.PERM ? 0 : row.count("MaxProfile" + name),
                            row.count("Current" + name),
                            row.count("Peak" + name)));
        }
    }

    /** A database with fewer rows than the system has AMPs gives incomplete samples. */
    List<SpaceSample> samples(Instant at, int systemAmps) {
        List<SpaceSample> samples = new ArrayList<>();
        amps.forEach((kind, figures) -> {
            AmpReading settings = new AmpReading(
                    "",
                    database,
                    kind,
                    at,
                    Math.max(systemAmps, figures.size()),
                    0,
                    0L,
                    0L,
                    skew.getOrDefault(kind, 0),
                    0L,
                    null,
                    null);
            samples.add((SpaceSample) Readings.combine(settings, figures).getEvent());
        });
        return samples;
    }
}
