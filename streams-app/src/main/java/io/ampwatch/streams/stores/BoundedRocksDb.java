package io.ampwatch.streams.stores;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** One memory budget for all stores. By default each partition of each store may take 98 MiB. */
public final class BoundedRocksDb implements RocksDBConfigSetter {
    private static final Cache CACHE = new LRUCache(64 << 20);
    private static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(32 << 20, CACHE);

    @Override
    public void setConfig(String store, Options options, Map<String, Object> configs) {
        BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
        options.setTableFormatConfig(tables.setBlockCache(CACHE).setCacheIndexAndFilterBlocks(true));
        options.setWriteBufferManager(WRITE_BUFFERS);
        options.setWriteBufferSize(4 << 20);
        options.setKeepLogFileNum(2);
    }

    @Override
    public void close(String store, Options options) {
        // The cache is shared, and outlives every store.
    }
}
