package io.ampwatch.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Topic;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpaceTopologyTest extends TopologyFixture {

    SpaceTopologyTest() {
        super("space");
    }

    private List<Alert> alerts() {
        return values(Topic.ALERTS, Alert.class);
    }

    /** Each AMP may hold 100 bytes. */
    private static SpaceEvent sample(String system, Instant at, Long... used) {
        return new SpaceEvent(
                system,
                new SpaceSample(
                        "Sales",
                        SpaceKind.PERM,
                        at,
                        used.length,
                        100L * used.length,
                        0L,
                        0,
                        List.of(used),
                        null,
                        null,
                        null));
    }

    private static AmpReading reading(Instant at, int amps, int vproc, long used) {
        return new AmpReading("prod", "Sales", SpaceKind.PERM, at, amps, vproc, 100L, 0L, 0, used, null, null);
    }

    private static byte[] breach(Topic input, Instant at) {
        return ANY.encode(input == Topic.AMP_READINGS ? reading(at, 1, 0, 100) : sample("prod", at, 100L));
    }

    private static String header(TestRecord<?, ?> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }

    @Test
    void storesKeepTheirNamesAndTheTwoInputsTheirOwnTasks() {
        assertThat(driver.getAllStateStores())
                .containsOnlyKeys(
                        "spaces",
                        "systems",
                        "rounds",
                        "culprits",
                        "sessions",
                        "sums",
                        "extremes",
                        "position",
                        "open-samples",
                        "reading-blocks",
                        "deadlines");
        assertThat(topology.describe().subtopologies()).hasSize(2);
    }

    @Test
    void aStoresCacheDoesNotHoldOnToTheInput() {
        byte[] input = ANY.encode(sample("prod", NOW, 1L, 2L));
        WeakReference<byte[]> held = new WeakReference<>(input);
        send(Topic.SPACE_TELEMETRY, input);
        input = ANY.encode(sample("other", NOW, 1L, 2L));
        send(Topic.SPACE_TELEMETRY, input);

        System.gc();

        assertThat(held.get()).isNull();
    }

    @Test
    void manySamplesOfAFiringSpaceRenewItsWordingAndAddNothingToTheAlerts() {
        for (int minute = 500; minute > 0; minute--) {
            send(sample("prod", NOW.minusSeconds(60L * minute), 100L, 100L + minute));
        }
        Alert change = assertThat(alerts()).singleElement().actual();
        List<Alert> wordings = values(Topic.ALERT_WORDINGS, Alert.class);
        Alert last = wordings.get(wordings.size() - 1);
        assertThat(last.getSampledAt()).isEqualTo(NOW.minusSeconds(60));
        assertThat(last.getSummary()).isNotEqualTo(change.getSummary());

        send(new SpaceEvent("prod", Forget.newBuilder().setRequest("r").build()));
        assertThat(records(Topic.ALERT_WORDINGS))
                .extracting(TestRecord::key, TestRecord::value)
                .containsExactly(tuple(change.getId(), null));
    }

    @Test
    void aSampleGivesAKeyedStatusAndAlertUnderItsSystemsSoftLimit() {
        send(sample("prod", NOW, 100L, 0L));
        send(sample("soft", NOW, 100L, 0L));

        assertThat(records(Topic.SPACE_STATUS))
                .extracting(TestRecord::key)
                .containsExactly("PROD/SALES/perm", "SOFT/SALES/perm");
        assertThat(records(Topic.ALERTS)).singleElement().satisfies(record -> {
            Alert alert = (Alert) ANY.decode(record.value());
            assertThat(record.key()).isEqualTo(alert.getId());
            assertThat(record.headers()).isEmpty();
            assertThat(alert.getSystem()).isEqualTo("prod");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"SPACE_TELEMETRY", "AMP_READINGS"})
    void badRecordsBecomeDeadLettersAndTheBreachBehindThemFires(Topic input) {
        byte[] breach = breach(input, NOW);
        byte[] otherSchema = AvroSerde.of(RoundEnd.class).encode(new RoundEnd(NOW, 0, false, 1, List.of()));
        byte[][] bad = {{}, "{\"used\": 1}".getBytes(UTF_8), Arrays.copyOf(breach, 20), null, otherSchema};
        Arrays.stream(bad).forEach(value -> send(input, value));
        send(input, breach);

        List<TestRecord<String, byte[]>> letters = records(Topic.DEAD_LETTERS);
        assertThat(letters).extracting(TestRecord::value).containsExactly(bad);
        assertThat(letters)
                .extracting(letter -> header(letter, "ampwatch-reason"))
                .zipSatisfy(
                        List.of("empty", "single-object", "cut off", "null", "unknown"),
                        (reason, word) -> assertThat(reason).contains(word));
        assertThat(letters.get(4).key()).isEqualTo("any key");
        assertThat(List.of("theirs", "ampwatch-topic", "ampwatch-partition", "ampwatch-offset"))
                .map(name -> header(letters.get(4), name))
                // In the test driver, the first refusal's note to the rules takes an offset on this topic at once.
                .containsExactly("kept", CLUSTER.name(input), "0", input == Topic.SPACE_TELEMETRY ? "5" : "4");
        assertThat(meters.scrape()).contains("ampwatch_dead_letters_total{topic=\"" + input.suffix() + "\"} 5.0");
        assertThat(alerts()).extracting(Alert::getSeverity).containsExactly(Severity.CRITICAL);
    }

    @ParameterizedTest
    @ValueSource(longs = {1_772_496_000_000L, 0, -1, Long.MAX_VALUE, Long.MIN_VALUE})
    void aSampleADayAheadOrAtAnAbsurdTimeHidesNoLaterBreach(long millis) {
        send(sample("prod", Instant.ofEpochMilli(millis), 0L));
        send(reading(Instant.ofEpochMilli(millis), 1, 0, 0));
        send(sample("prod", NOW, 100L));

        assertThat(records(Topic.DEAD_LETTERS)).hasSize(2);
        assertThat(alerts()).extracting(Alert::getAt).containsExactly(NOW);
    }

    @Test
    void threeOfFourAmpsThenNothingStillFires() {
        send(reading(NOW, 4, 3, 100));
        send(reading(NOW, 4, 0, 10));
        send(reading(NOW, 4, 1, 10));
        driver.advanceWallClockTime(Duration.ofSeconds(14));
        assertThat(alerts()).isEmpty();

        driver.advanceWallClockTime(Duration.ofSeconds(1));
        assertThat(alerts()).singleElement().satisfies(alert -> {
            assertThat(alert.getReasons()).contains("amp-hard-limit");
            assertThat(alert.getCause()).isEqualTo(Cause.UNKNOWN);
        });
        assertThat(meters.scrape())
                .contains("teradata_space_missing_amps{database=\"Sales\",kind=\"perm\",system=\"prod\"} 1.0")
                .doesNotContain("teradata_space_used_bytes{", "teradata_space_skew_ratio{");

        send(reading(NOW, 4, 2, 10));
        assertThat(alerts()).extracting(Alert::getCause).containsExactly(Cause.SKEW);
    }

    @Test
    void bothInputFormsGiveTheSameStatusAndARepeatIsCounted() {
        send(reading(NOW, 2, 1, 95));
        send(reading(NOW, 2, 0, 5));
        send(sample("prod", NOW, 5L, 95L));
        send(sample("prod", NOW.plusSeconds(1), 5L, 95L));

        List<SpaceStatus> statuses = records(Topic.SPACE_STATUS).stream()
                .map(record -> (SpaceStatus) ANY.decode(record.value()))
                .toList();
        statuses.get(1).setSampledAt(NOW);
        assertThat(statuses).hasSize(2).containsOnly(statuses.get(0));
        assertThat(meters.scrape()).contains("ampwatch_samples_total{outcome=\"ignored\"} 1.0");
    }

    @Test
    void metricsShowTheLatestFiguresAndKeepNamesAsText() {
        SpaceEvent event = sample("prod", NOW, 95L, 0L);
        ((SpaceSample) event.getEvent()).setDatabase("a\"} 1 \\");
        send(event);
        send(new SpaceEvent("prod", new RoundEnd(NOW, 1, false, 60, List.of())));

        String space = "{database=\"a\\\"} 1 \\\\\",kind=\"perm\",";
        assertThat(meters.scrape().lines())
                .contains(
                        "teradata_space_used_bytes" + space + "system=\"prod\"} 95.0",
                        "teradata_space_amp_limit_bytes" + space + "system=\"prod\"} 100.0",
                        "teradata_space_hottest_amp_bytes" + space + "system=\"prod\"} 95.0",
                        "teradata_space_skew_ratio" + space + "system=\"prod\"} 0.5",
                        "ampwatch_alert_firing" + space
                                + "rule=\"space-limit\",severity=\"warning\",system=\"prod\"} 1.0",
                        "ampwatch_round_timestamp_seconds{feed=\"space\",system=\"prod\"} 1.7724096E9");
    }

    @Test
    void aCollectorThatStopsWith2000DatabasesIsOneAlert() {
        liveRound(NOW, 2000);
        driver.advanceWallClockTime(Duration.ofSeconds(210));
        assertThat(alerts()).isEmpty();

        driver.advanceWallClockTime(Duration.ofSeconds(1));
        driver.advanceWallClockTime(Duration.ofHours(1));
        assertThat(alerts()).extracting(Alert::getRule).containsExactly("telemetry-silent");
        assertThat(meters.scrape())
                .contains("ampwatch_alert_firing{rule=\"telemetry-silent\",severity=\"critical\",system=\"prod\"} 1.0");
    }

    @Test
    void aClockThatJumpsADayOver100000SpacesMakesOneTickAndOneAlert() {
        liveRound(NOW, 100_000);
        records(Topic.SPACE_STATUS);
        driver.advanceWallClockTime(Duration.ofDays(1));
        driver.advanceWallClockTime(Duration.ofSeconds(1));

        assertThat(records(Topic.SPACE_TELEMETRY)).hasSize(1);
        assertThat(records(Topic.SPACE_STATUS)).isEmpty();
        assertThat(alerts()).hasSize(1);
    }

    @Test
    void droppedSpacesAreSweptInSlicesAndLeaveNoStatusOrSeries() {
        send(sample("prod2", NOW, 0L));
        liveRound(NOW, 4500);
        for (int round = 1; round <= 3; round++) {
            liveRound(NOW.plusSeconds(round), 1);
        }

        assertThat(records(Topic.SPACE_TELEMETRY))
                .as("two ticks for each of two sweeps")
                .hasSize(4);
        assertThat(records(Topic.SPACE_STATUS))
                .filteredOn(record -> record.value() == null)
                .hasSize(4499);
        assertThat(meters.scrape().lines())
                .filteredOn(line -> line.startsWith("teradata_space_used_bytes"))
                .hasSize(2);
    }

    @Test
    void aRoundOfReadingsGivesEachAmpsTotal() {
        for (int vproc = 0; vproc < 2; vproc++) {
            AmpReading reading = reading(NOW, 2, vproc, 10 + vproc);
            reading.setDatabase("DBC");
            send(reading);
        }
        send(Topic.AMP_READINGS, ANY.encode(new SpaceEvent("prod", new RoundEnd(NOW, 1, false, 60, List.of()))));

        assertThat(meters.scrape().lines())
                .contains(
                        "teradata_amp_used_bytes{amp=\"1\",system=\"prod\"} 11.0",
                        "teradata_amp_capacity_bytes{system=\"prod\"} 100.0");
    }

    @Test
    void theForecastIsAMetric() {
        for (long round = 0; round < 4; round++) {
            send(sample("prod", NOW.minusSeconds(900 - 300 * round), 20 * round));
        }

        assertThat(meters.scrape())
                .contains(
                        "teradata_space_full_timestamp_seconds{database=\"Sales\",kind=\"perm\",system=\"prod\"} 1.7724102E9");
    }

    private void liveRound(Instant at, int databases) {
        TestInputTopic<String, byte[]> input = driver.createInputTopic(
                CLUSTER.name(Topic.SPACE_TELEMETRY), new StringSerializer(), new ByteArraySerializer());
        for (int i = 0; i < databases; i++) {
            SpaceEvent event = sample("prod", at, 1L);
            ((SpaceSample) event.getEvent()).setDatabase("DB" + i);
            input.pipeInput("PROD", ANY.encode(event), NOW);
        }
        send(new SpaceEvent("prod", new RoundEnd(at, databases, false, 60, List.of())));
    }

    @Test
    void aRecordTooLargeEvenForADeadLetterIsCutAndSaysSo() {
        send(Topic.SPACE_TELEMETRY, new byte[20 << 20]);

        assertThat(records(Topic.DEAD_LETTERS)).singleElement().satisfies(letter -> {
            assertThat(letter.value().length).isEqualTo(4 << 20);
            assertThat(Long.parseLong(header(letter, "ampwatch-cut-from-bytes")))
                    .isGreaterThan(20 << 20);
        });
    }

    @Test
    void culpritsRewordAFiringAlertAndChangeNothingElseOfIt() {
        send(sample("prod", NOW, 0L, 100L));
        Alert before = alerts().get(0);
        Culprits culprits = new Culprits("SALES", NOW, List.of(new Culprit("Orders", 1, 90L, 0L, 0L)));
        send(new SpaceEvent("prod", culprits));
        send(new SpaceEvent("prod", culprits));

        assertThat(alerts()).singleElement().satisfies(after -> {
            assertThat(after.getSummary()).endsWith("Most on AMP 1: Orders (90 B, against 0 B on others).");
            assertThat(after)
                    .usingRecursiveComparison()
                    .ignoringFields("summary", "remedy")
                    .isEqualTo(before);
        });
        assertThat(values(Topic.TABLE_TELEMETRY, TableEvent.class))
                .containsExactly(new TableEvent("prod", new DatabaseRoom("Sales", 1, 0L)));
    }
}
