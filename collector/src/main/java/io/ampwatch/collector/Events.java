package io.ampwatch.collector;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import java.util.function.Consumer;

/** Receives the events that a source of telemetry has read. */
public interface Events {
    void space(SpaceEvent event);

    void table(TableEvent event);

    static Events of(Consumer<SpaceEvent> spaces, Consumer<TableEvent> tables) {
        return new Events() {
            @Override
            public void space(SpaceEvent event) {
                spaces.accept(event);
            }

            @Override
            public void table(TableEvent event) {
                tables.accept(event);
            }
        };
    }
}
