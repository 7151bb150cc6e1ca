package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;

/** For tests that watch only whether a collector polls. */
public final class DiscardingOutlet implements Outlet {
    @Override
    public void space(SpaceEvent event) {}

    @Override
    public void table(TableEvent event) {}

    @Override
    public void flush() {}
}
