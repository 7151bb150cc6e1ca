package io.ampwatch.cli.report;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.evaluation.Store;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Bytes in memory, in pages of neighbouring keys. Those that have not been used lately are compressed, so this suits a
 * reader who goes through the keys in order, as the rounds of a file do.
 */
final class CompressedStore implements Store<byte[]> {
    private static final int LARGEST_PAGE = 32;

    /** By the lowest key that belongs there. */
    private final NavigableMap<String, Page> pages = new TreeMap<>(Map.of("", new Page()));

    /** The least recently used first. */
    private final Set<Page> open = new LinkedHashSet<>();

    private final int mostOpenPages;

    CompressedStore() {
        this(2000);
    }

    CompressedStore(int mostOpenPages) {
        this.mostOpenPages = mostOpenPages;
    }

    @Override
    public byte @Nullable [] get(String key) {
        return use(pageKey(key)).read().get(key);
    }

    @Override
    public void put(String key, byte[] value) {
        NavigableMap<String, byte[]> entries = use(pageKey(key)).change();
        entries.put(key, value);
        if (entries.size() > LARGEST_PAGE) {
            String middle = List.copyOf(entries.keySet()).get(LARGEST_PAGE / 2);
            Map<String, byte[]> upper = new TreeMap<>(entries.tailMap(middle));
            entries.tailMap(middle).clear();
            pages.put(middle, new Page());
            use(middle).change().putAll(upper);
        }
    }

    @Override
    public void delete(String key) {
        use(pageKey(key)).change().remove(key);
    }

    @Override
    public List<byte[]> range(String prefix, String from, int count) {
        List<byte[]> values = new ArrayList<>();
        for (String page : pages.tailMap(pageKey(from)).keySet()) {
            for (Map.Entry<String, byte[]> entry :
                    use(page).read().tailMap(from).entrySet()) {
                if (values.size() == count || !entry.getKey().startsWith(prefix)) {
                    return values;
                }
                values.add(entry.getValue());
            }
        }
        return values;
    }

    private String pageKey(String key) {
        return requireNonNull(pages.floorKey(key));
    }

    private Page use(String pageKey) {
        Page page = requireNonNull(pages.get(pageKey));
        open.remove(page);
        open.add(page);
        if (open.size() > mostOpenPages) {
            Page oldest = open.iterator().next();
            open.remove(oldest);
            oldest.compress();
        }
        return page;
    }

    /** It has its entries, their compressed form, or both. With neither it is empty. */
    private static final class Page {
        private @Nullable NavigableMap<String, byte[]> entries;
        private byte @Nullable [] compressed;

        NavigableMap<String, byte[]> read() {
            if (entries == null) {
                entries = compressed == null ? new TreeMap<>() : inflate(compressed);
            }
            return entries;
        }

        NavigableMap<String, byte[]> change() {
            NavigableMap<String, byte[]> changing = read();
            compressed = null;
            return changing;
        }

        void compress() {
            if (compressed == null) {
                compressed = deflate(read());
            }
            entries = null;
        }

        private static byte[] deflate(Map<String, byte[]> entries) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (OutputStream deflating = new DeflaterOutputStream(bytes)) {
                BinaryEncoder out = EncoderFactory.get().binaryEncoder(deflating, null);
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    out.writeString(entry.getKey());
                    out.writeBytes(entry.getValue());
                }
                out.flush();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toByteArray();
        }

        private static NavigableMap<String, byte[]> inflate(byte[] compressed) {
            NavigableMap<String, byte[]> entries = new TreeMap<>();
            try (InputStream inflating = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
                BinaryDecoder in = DecoderFactory.get().binaryDecoder(inflating, null);
                while (!in.isEnd()) {
                    entries.put(in.readString(), in.readBytes(null).array());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return entries;
        }
    }
}
