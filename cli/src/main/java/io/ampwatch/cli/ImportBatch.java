package io.ampwatch.cli;

import io.ampwatch.cli.report.AbortsAndTotals;
import io.ampwatch.cli.report.DiskBuffer;
import io.ampwatch.cli.service.Requests;
import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.FileAges;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportStart;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** All that one import sends. It waits on disk until the last row has proved good. */
final class ImportBatch implements Events, Closeable {
    /** With keys and framing, this fits the telemetry topic's retention even if none of it is read meanwhile. */
    private static final int MAX_BYTES = 400_000_000;

    private final DiskBuffer<SpecificRecord> events;
    private final Map<String, Instant> newestSpaceRound = new HashMap<>();
    private final Map<String, Instant> newestTableRounds = new HashMap<>();
    private final AbortsAndTotals beside = new AbortsAndTotals();
    private long samples;
    private long tableReadings;
    private boolean filtered;

    ImportBatch(Path scratch) throws IOException {
        events = new DiskBuffer<>(AvroSerde.INPUTS, scratch);
    }

    @Override
    public void space(SpaceEvent event) {
        hold(event);
        beside.take(event);
        if (event.getEvent() instanceof RoundEnd end) {
            samples += end.getSpaces();
            filtered = end.getPartial();
            newestSpaceRound.put(FeedNames.SPACE, end.getSampledAt());
        }
    }

    @Override
    public void table(TableEvent event) {
        hold(event);
        if (event.getEvent() instanceof TableRoundEnd end) {
            newestTableRounds.put(FeedNames.of(end.getFeed()), end.getSampledAt());
        } else {
            tableReadings++;
        }
    }

    long samples() {
        return samples;
    }

    long tableReadings() {
        return tableReadings;
    }

    long totals() {
        return beside.totals();
    }

    long aborts() {
        return beside.aborts();
    }

    /** Whether the newest round of spaces is not of the whole system. */
    boolean isFiltered() {
        return filtered;
    }

    /** The interval is that of ImportEnd. Files of tables that ride along with spaces are often renewed less often. */
    void send(String system, @Nullable Integer intervalSeconds, FileAges ages, Requests requests) {
        Events out = requests.events();
        out.space(new SpaceEvent(system, new ImportStart()));
        out.table(new TableEvent(system, new ImportStart()));
        events.forEach(event -> {
            if (event instanceof SpaceEvent space) {
                out.space(space);
            } else {
                out.table((TableEvent) event);
            }
        });
        if (samples + totals() + aborts() > 0) {
            requests.askSpaces(id -> new ImportEnd(id, newestSpaceRound, intervalSeconds, ages.spacesWrittenAt()));
        }
        if (tableReadings > 0) {
            boolean ridesAlong = samples > 0 && intervalSeconds != null && intervalSeconds > 0;
            requests.askTables(id ->
                    new ImportEnd(id, newestTableRounds, ridesAlong ? null : intervalSeconds, ages.tablesWrittenAt()));
        }
    }

    @Override
    public void close() throws IOException {
        events.close();
    }

    private void hold(SpecificRecord event) {
        events.add(event);
        if (events.bytes() > MAX_BYTES) {
            throw new BadUsage("these files make over " + MAX_BYTES / 1_000_000
                    + " MB of telemetry: import them in parts, oldest first. Nothing was sent.");
        }
    }
}
