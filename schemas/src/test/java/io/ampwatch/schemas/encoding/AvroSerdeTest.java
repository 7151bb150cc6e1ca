package io.ampwatch.schemas.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Longs;
import io.ampwatch.schemas.refusals.BadRecord;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;

class AvroSerdeTest {
    private static final AvroSerde<SpaceEvent> SERDE = AvroSerde.of(SpaceEvent.class);
    private static final SpaceEvent EVENT = new SpaceEvent("prod", sample(List.of(1L, 2L)));

    private static SpaceSample sample(List<Long> used) {
        return new SpaceSample(
                "Données",
                SpaceKind.PERM,
                Instant.parse("2026-03-02T00:00:00Z"),
                used.size(),
                9L,
                0L,
                0,
                used,
                null,
                null,
                null);
    }

    @Test
    void writesAndReadsWhatAvrosOwnSingleObjectEncoderDoes() throws IOException {
        ByteBuffer avros = EVENT.toByteBuffer();

        assertThat(ByteBuffer.wrap(SERDE.encode(EVENT))).isEqualTo(avros);
        assertThat(SERDE.decode(avros.array())).isEqualTo(EVENT);
    }

    @Property(seed = "1", tries = 300)
    void readsASampleAsAvrosOwnReaderDoesInBlocksOfAnySize(
            @ForAll @Size(min = 1) List<Long> used, @ForAll boolean full, @ForAll SpaceKind kind) throws IOException {
        SpaceSample sample = sample(used);
        sample.setKind(kind);
        if (full) {
            sample.setPeakBytes(used.stream().sorted().toList());
            sample.setVprocs(used.stream().map(Long::intValue).toList());
            sample.setHolder(new Holder(HolderKind.USER, "P", null, 7L));
            sample.setProfileLimitBytes(11);
            sample.setSkewPercent(13);
        }
        SpaceEvent event = new SpaceEvent("prod", sample);
        ByteArrayOutputStream blocks = new ByteArrayOutputStream();
        BinaryEncoder encoder = new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(blocks, null);
        new SpecificDatumWriter<>(SpaceEvent.class).write(event, encoder);
        encoder.flush();

        assertThat(SERDE.decode(SpaceEvent.getClassSchema(), blocks.toByteArray(), 0))
                .isEqualTo(SERDE.decode(SERDE.encode(event)))
                .isEqualTo(SpaceEvent.fromByteBuffer(event.toByteBuffer()));
    }

    @Test
    void anEventOfEveryReleaseIsReadAsAvrosOwnReaderDoesAndItsSampleUnboxed() throws IOException {
        List<Schema> released = Released.BY_FINGERPRINT.values().stream()
                .filter(schema -> schema.getName().equals("SpaceEvent"))
                .toList();
        assertThat(released).hasSizeGreaterThan(1);
        for (Schema schema : released) {
            Schema union = schema.getField("event").schema();
            for (Object event : new RandomData(union, 200, 1)) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
                encoder.writeString("prod");
                new GenericDatumWriter<>(union).write(event, encoder);

                SpaceEvent read = SERDE.decode(schema, bytes.toByteArray(), 0);

                assertThat(read)
                        .isEqualTo(new SpecificDatumReader<SpaceEvent>(
                                        schema, SpaceEvent.getClassSchema(), SpecificData.getForClass(SpaceEvent.class))
                                .read(null, DecoderFactory.get().binaryDecoder(bytes.toByteArray(), null)));
                assertThat(read.getEvent())
                        .matches(part ->
                                !(part instanceof SpaceSample sample) || sample.getUsedBytes() instanceof Longs);
            }
        }
    }

    @Test
    void theLargestSampleFitsKafkasDefaultRecordSize() {
        SpaceSample largest = sample(Collections.nCopies(Contract.MAX_AMPS, Contract.MAX_AMP_BYTES));
        largest.setPeakBytes(largest.getUsedBytes());
        largest.setVprocs(IntStream.range(16_000, 32_200).boxed().toList());

        assertThat(SERDE.encode(new SpaceEvent("prod", largest)).length).isLessThan(320_000);
    }

    @Test
    void refusesAnotherSchemaAndTrailingBytes() {
        byte[] bytes = SERDE.encode(EVENT);

        assertThatThrownBy(() -> SERDE.decode(AvroSerde.of(Tick.class).encode(new Tick())))
                .hasMessageContainingAll("Tick", "SpaceEvent");
        assertThatThrownBy(() -> SERDE.decode(AvroSerde.of(Holder.class).encode(new Holder())))
                .hasMessageContainingAll("unknown", "SpaceEvent");
        assertThatThrownBy(() -> SERDE.decode(Arrays.copyOf(bytes, bytes.length + 1)))
                .hasMessage("more bytes follow the SpaceEvent");
    }

    @Test
    void refusesARecordCutOffAnywhere() {
        byte[] bytes = SERDE.encode(EVENT);
        for (int length = 0; length < bytes.length; length++) {
            byte[] cut = Arrays.copyOf(bytes, length);
            assertThatThrownBy(() -> SERDE.decode(cut)).isInstanceOf(BadRecord.class);
        }
    }

    @Test
    void aLengthThatClaimsAGigabyteAllocatesNone() {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        byte[] bytes = SERDE.encode(EVENT);
        byte[] aBillion = {(byte) 0x80, (byte) 0xA8, (byte) 0xD6, (byte) 0xB9, 0x07};
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int at = 10; at < bytes.length; at++) {
            byte[] claim = Arrays.copyOf(bytes, at + aBillion.length + 1);
            System.arraycopy(aBillion, 0, claim, at, aBillion.length);
            assertThatThrownBy(() -> SERDE.decode(claim)).isInstanceOf(BadRecord.class);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(200_000_000);
    }

    @Property(seed = "1")
    void aDamagedRecordIsReadOrRefusedButNeverCrashes(@ForAll @IntRange(max = 40) int at, @ForAll byte damage) {
        byte[] bytes = SERDE.encode(EVENT);
        bytes[at % bytes.length] = damage;

        Throwable thrown = catchThrowable(() -> Contract.check(SERDE.decode(bytes), Instant.MAX));

        assertThat(thrown == null || thrown instanceof BadRecord)
                .as("%s", thrown)
                .isTrue();
    }
}
