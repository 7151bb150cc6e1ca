package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.rules.remedies.CulpritTables;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import java.nio.FloatBuffer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The answer of /api/space. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record SpaceView(
        SpaceStatus status,
        List<FeedStatus> feeds,
        List<CulpritView> tables,
        List<AlertViews.AlertView> alerts,
        @Nullable PictureView picture) {
    private static final int CULPRITS_SHOWN = 5;

    /** The status is null for a table that the console does not hold. */
    record CulpritView(
            String table,
            int amp,
            long bytesOnAmp,
            Instant sampledAt,
            @Nullable TableStatus status) {}

    /** A picture, with its packed figures replaced by a list of numbers. */
    record PictureView(
            @JsonUnwrapped @JsonIgnoreProperties("ampBytes") SpacePicture picture, List<Long> ampBytes) {}

    static SpaceView of(Caches caches, AlertViews alerts, SpaceStatus space) {
        return new SpaceView(
                space,
                caches.feedsOf(space.getSystem()),
                CulpritTables.of(
                                space,
                                caches.culprits.get(Names.spaceKey(space)).orElse(null))
                        .map(culprits -> culprits(caches, space, culprits))
                        .orElse(List.of()),
                alerts.of(caches.alerts.all().filter(alert -> isAbout(alert, space))),
                caches.picture(space)
                        .map(picture -> new PictureView(picture, ampBytes(picture)))
                        .orElse(null));
    }

    static List<Long> ampBytes(SpacePicture picture) {
        FloatBuffer floats = picture.getAmpBytes().asFloatBuffer();
        return IntStream.range(0, floats.limit())
                .mapToObj(i -> (long) floats.get(i))
                .toList();
    }

    /** In the order of the space's gravest alert. */
    private static List<CulpritView> culprits(Caches caches, SpaceStatus space, CulpritTables culprits) {
        Cause cause = caches.alerts
                .all()
                .filter(alert -> isAbout(alert, space))
                .max(Comparator.comparing(Alert::getSeverity))
                .map(Alert::getCause)
                .orElse(Cause.UNKNOWN);
        return culprits.heaviest(cause)
                .limit(CULPRITS_SHOWN)
                .map(table -> new CulpritView(
                        table.getTable(),
                        culprits.amp(),
                        CulpritTables.bytesOn(culprits.amp(), table),
                        culprits.known().getSampledAt(),
                        caches.tables.get(Names.tableKey(space.getSystem(), space.getDatabase(), table.getTable()))))
                .toList();
    }

    private static boolean isAbout(Alert alert, SpaceStatus space) {
        return alert.getDatabase() != null
                && alert.getKind() != null
                && Names.spaceKey(alert.getSystem(), alert.getDatabase(), alert.getKind())
                        .equals(Names.spaceKey(space));
    }
}
