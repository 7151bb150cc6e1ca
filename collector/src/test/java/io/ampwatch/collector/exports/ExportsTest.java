package io.ampwatch.collector.exports;

import static io.ampwatch.schemas.contract.Contract.UNKNOWN_SKEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExportsTest {
    private static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");
    private static final String HEADER = "Vproc,DatabaseName,MaxPerm,CurrentPerm\n";
    private static final String CLEAN = HEADER + "0,Été,2000000,1500\n1,Été,2000000,1200000\n";
    private static final SpaceSample SAMPLE = new SpaceSample(
            "Été", SpaceKind.PERM, NOW, 2, 4_000_000L, 0L, UNKNOWN_SKEW, List.of(1500L, 1_200_000L), null, null, null);

    private final List<Object> rounds = new ArrayList<>();
    private double progress;
    private FileAges ages;

    @TempDir
    Path folder;

    private List<SpaceSample> read(String... texts) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String text : texts) {
            files.add(Files.writeString(folder.resolve("f" + files.size() + ".csv"), text));
        }
        return read(files);
    }

    private List<SpaceSample> read(List<Path> files) throws IOException {
        List<SpaceSample> samples = new ArrayList<>();
        ExportContext context = new ExportContext("prod", ZoneId.of("Europe/Paris"), NOW, NOW);
        ages = Exports.read(
                files,
                context,
                folder,
                share -> progress = share,
                Events.of(
                        event -> {
                            if (event.getEvent() instanceof SpaceSample sample) {
                                samples.add(sample);
                            } else {
                                rounds.add(event.getEvent());
                            }
                        },
                        table -> {}),
                warning -> {});
        return samples;
    }

    static Stream<Arguments> spellings() {
        return Stream.of(
                argumentSet("clean", CLEAN),
                argumentSet("Windows", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                argumentSet("tabs", CLEAN.replace(',', '\t')),
                argumentSet("bars and padding", CLEAN.replace(",", "  |  ")),
                argumentSet("quoted", CLEAN.replaceAll("[^,\n]+", "\"$0\"")),
                argumentSet("trailing separators", CLEAN.replace("\n", ",\n")),
                argumentSet("title and empty rows", "The \"space report\n,,,\n\n" + CLEAN + ",,,\n\n"),
                argumentSet("query above", "SELECT 1, Vproc, DatabaseName, MaxPerm, CurrentPerm FROM x;\n" + CLEAN),
                argumentSet("joined to itself", CLEAN + CLEAN),
                argumentSet("other order and case", """
                        ,current_perm,VPROC,Database Name,maxperm,PermSkew,PeakPerm
                        1,1200000,1,ÉTÉ,2000000,?,NULL
                        2,1500,0,Été,2000000,,
                        """),
                argumentSet("European", """
                        Vproc;DatabaseName;MaxPerm;CurrentPerm
                        0;Été;2000000;1.500
                        1;Été;2 000 000,4;1.200.000,00
                        """),
                argumentSet("American", HEADER + "0,Été,2000000,\"1,500\"\n1,Été,2'000'000,\"12,00,000\"\n"),
                argumentSet("floats", HEADER + "0.0,Été,2.00E+06,1.500e3\n1.0,Été,2.00000000000000E 006,1200000.\n"),
                argumentSet("AllSpaceV", """
                        Vproc,DatabaseName,TableName,MaxPerm,CurrentPerm
                        0,Été,Orders,0,1500
                        0,Été,All,2000000,1500
                        1,Été,All,2000000,1200000
                        1,Été,Orders,0,1200000
                        """));
    }

    @Test
    void theAgeOfFilesWithoutTimesIsKeptApartForSpacesAndTables() throws IOException {
        List<String> texts = List.of(
                CLEAN,
                "Vproc,DatabaseName,TableName,CurrentPerm\n0,Sales,Orders,1\n",
                "CollectedAt," + HEADER + "2026-05-01 12:00,0,Dated,9,1\n");
        List<Path> files = new ArrayList<>();
        for (String text : texts) {
            Path file = Files.writeString(folder.resolve("f" + files.size() + ".csv"), text);
            files.add(Files.setLastModifiedTime(file, FileTime.from(NOW.plusSeconds(files.size()))));
        }
        read(files);

        assertThat(ages.spacesWrittenAt()).isEqualTo(NOW);
        assertThat(ages.tablesWrittenAt()).isEqualTo(NOW.plusSeconds(1));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void everySpellingGivesTheSameSample(String text) throws IOException {
        assertThat(read(text)).containsExactly(SAMPLE);
    }

    @Test
    void aByteOrderMarkNamesTheEncodingAndOtherEncodingsAreRefused() throws IOException {
        Path utf16 = Files.writeString(folder.resolve("a"), "\uFEFF" + CLEAN, StandardCharsets.UTF_16LE);
        Path latin1 = Files.writeString(folder.resolve("b"), CLEAN, StandardCharsets.ISO_8859_1);

        assertThat(read(List.of(utf16))).containsExactly(SAMPLE);
        assertThatThrownBy(() -> read(List.of(latin1))).hasMessageContainingAll("line 2", "save it as UTF-8");
    }

    @Test
    void utf16WithoutItsMarkIsNamedAsTheCause() throws IOException {
        Path bare = Files.writeString(folder.resolve("a"), CLEAN, StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> read(List.of(bare))).hasMessageContaining("UTF-16 without a byte order mark");
    }

    @Test
    void eachTimeEndsWithARoundThatIsNotLive() throws IOException {
        read("CollectedAt," + HEADER
                + "2026-03-02T00:00Z,0,A,1,1\n2026-03-02T00:00Z,0,B,1,1\n2026-03-03T00:00Z,0,A,1,1");

        assertThat(rounds)
                .containsExactly(
                        new RoundEnd(Instant.parse("2026-03-02T00:00:00Z"), 2, false, 0, List.of()),
                        new RoundEnd(Instant.parse("2026-03-03T00:00:00Z"), 1, false, 0, List.of()));
        assertThat(progress).isBetween(0.999, 1.001);
    }

    @Test
    void whatIsKnownOfTheHolderIsKept() throws IOException {
        assertThat(read("DBKind,ProfileName,OwnerName,OwnerFreePerm," + HEADER
                        + "U,Batch,Root,5,0,A,1,1\nd,?,,,0,B,1,1\n,,,,0,C,1,1"))
                .extracting(SpaceSample::getHolder)
                .containsExactly(
                        new Holder(HolderKind.USER, "Batch", "Root", 5L),
                        new Holder(HolderKind.DATABASE, null, null, null),
                        null);
    }

    @Test
    void oneSampleMaySpanFiles() throws IOException {
        assertThat(read(HEADER + "1,Été,2000000,1200000", HEADER + "0,Été,2000000,1500"))
                .containsExactly(SAMPLE);
    }

    @Test
    void skewIsUnknownWhereItsColumnIsMissingOrNull() throws IOException {
        assertThat(read("""
                Vproc,DatabaseName,MaxPerm,CurrentPerm,PermSkew,MaxSpool,CurrentSpool,SpoolSkew,MaxTemp,CurrentTemp
                0,U,9,1,0,9,1,?,9,1
                """)).extracting(SpaceSample::getSkewPercent).containsExactly(0, UNKNOWN_SKEW, UNKNOWN_SKEW);
    }

    @Test
    void eachKindKeepsItsOwnColumns() throws IOException {
        assertThat(read("""
                Vproc,DatabaseName,MaxSpool,CurrentSpool,PeakSpool,MaxProfileSpool,SpoolSkew,MaxTemp,CurrentTemp,MaxProfileTemp
                7,U,100,1,2,50,20,200,3,
                8,U,100,4,5,50,20,200,6,0
                """))
                .containsExactly(
                        new SpaceSample(
                                "U",
                                SpaceKind.SPOOL,
                                NOW,
                                2,
                                200L,
                                100L,
                                20,
                                List.of(1L, 4L),
                                List.of(2L, 5L),
                                List.of(7, 8),
                                null),
                        new SpaceSample(
                                "U",
                                SpaceKind.TEMP,
                                NOW,
                                2,
                                400L,
                                0L,
                                UNKNOWN_SKEW,
                                List.of(3L, 6L),
                                null,
                                List.of(7, 8),
                                null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-03-02T18:30:00Z             | 2026-03-02T18:30:00Z
            2026-03-02 18:30:00.123456-05:00 | 2026-03-02T23:30:00.123Z
            2026-03-02 18:30:00              | 2026-03-02T17:30:00Z
            2026-03-02 18:30 UTC             | 2026-03-02T18:30:00Z
            2026/3/2                         | 2026-03-01T23:00:00Z
            02.03.2026 18:30                 | 2026-03-02T17:30:00Z
            13/03/2026 18:30                 | 2026-03-13T17:30:00Z
            3/13/2026 6:30:00 PM             | 2026-03-13T17:30:00Z
            02-MAR-2026 12:30 am             | 2026-03-01T23:30:00Z
            March 2, 2026, 18:30             | 2026-03-02T17:30:00Z
            """)
    void timesAreReadInTheSystemsZoneUnlessTheyNameOne(String text, Instant time) throws IOException {
        assertThat(read("CollectedAt," + HEADER + "\"" + text + "\",0,A,1,1"))
                .extracting(SpaceSample::getSampledAt)
                .containsExactly(time);
    }

    @Test
    void aLaterDateSettlesWhetherTheDayComesFirst() throws IOException {
        assertThat(read("CollectedAt," + HEADER + "04/03/2026 01:00,0,A,1,1\n13/03/2026 01:00,0,A,1,1"))
                .extracting(sample -> sample.getSampledAt().toString())
                .containsExactly("2026-03-04T00:00:00Z", "2026-03-13T00:00:00Z");
    }

    @Test
    void aHistoryTooLongForMemoryIsSortedOnDisk() throws IOException {
        int times = 120_000;
        String newestFirstByAmp = IntStream.range(0, 2 * times)
                .mapToObj(i -> NOW.minusSeconds(i % times) + "," + i / times + ",A,9," + i % times + "\n")
                .collect(Collectors.joining());

        List<SpaceSample> samples = read("CollectedAt," + HEADER + newestFirstByAmp);

        assertThat(samples).hasSize(times);
        assertThat(IntStream.range(0, times))
                .allMatch(i -> samples.get(i).getUsedBytes().equals(List.of(times - 1L - i, times - 1L - i)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                     | f0.csv: no header
            H                                      | f0.csv: there are no rows
            H 0,A,9,1  1,A,9,lots                  | f0.csv, line 4, column CurrentPerm: "lots" is not a number
            title H 0,A,9,                         | f0.csv, line 3, column CurrentPerm: "" is not a number
            H 0,A,9,-1                             | column CurrentPerm: "-1" is not from 0 to 500000000000000
            H 0,A,9,1e999                          | column CurrentPerm: "1e999" is not from 0 to
            H 0,A,9,1.5                            | column CurrentPerm: "1.5" is not a whole number
            H 0,A,9,1.500                          | column CurrentPerm: "1.500" is ambiguous
            H 0,,9,1                               | line 2: this row has no DatabaseName
            H 0,A,9                                | line 2: the row has 3 values, but the header has 4
            H 0,A,9,1,500                          | line 2: the row has 5 values, but the header has 4
            H 0,"A"x,9,1                           | f0.csv:
            H 0,A,9,1 0,A,9,2                      | line 3: AMP 0 of "A" has other figures at
            H 0,A,9,1 1,A,9,1 0,B,9,1              | line 4: "B" has no row for AMP 1, which "A" has at
            H 0,A,9,1 0,B,9,1 1,B,9,1              | line 2: "A" has no row for AMP 1, which "B" has at
            H 0,A,3e18,1 1,A,3e18,1                | line 2: quotaBytes is 3000000000000000000
            Vproc,DatabaseName,CurrentPerm 0,A,1   | line 1: the column MaxPerm is missing
            DatabaseName,MaxPerm,CurrentPerm A,9,1 | line 1: the column Vproc is missing
            Vproc,DatabaseName,MaxPerm 0,A,1       | there is no column CurrentPerm
            vproc,H 0,0,A,9,1                      | names the column Vproc twice
            PermSkew,H 0,0,A,9,1 5,1,A,9,1         | line 3: SKEW is 5 on AMP 1, but 0 on AMP 0
            TableName,H T,0,A,0,1                  | line 2: "A" has rows for tables, but no total row
            CollectedAt,H 03/04/2026,0,A,9,1       | column CollectedAt: "03/04/2026" is ambiguous
            CollectedAt,H 26/03/04,0,A,9,1         | column CollectedAt: "26/03/04" is ambiguous
            CollectedAt,H 2026-02-30,0,A,9,1       | column CollectedAt: "2026-02-30" is not a time
            CollectedAt,H 2026-06-02,0,A,9,1       | column CollectedAt: the time 2026-06-01T22:00:00Z is over 10 minutes
            """)
    void aFaultIsNamedWithItsPlace(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace(' ', '\n').replace("H", HEADER.strip())))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining(message);
    }

    @Test
    void namesFromAnOldViewAreNamedAsTheCause() {
        String cut = "0," + "x".repeat(30) + ",9,";

        assertThatThrownBy(() -> read(HEADER + cut + "1\n" + cut + "2")).hasMessageContaining("DBC.DiskSpaceV");
        assertThatThrownBy(() -> read(HEADER + "0,\u001A\u001A,9,1")).hasMessageContainingAll("0x1A", "DBC.DiskSpaceV");
    }

    @Test
    void moreAmpsThanTeradataHasAreRefused() {
        String rows =
                IntStream.range(0, 16_201).mapToObj(amp -> amp + ",A,9,1\n").collect(Collectors.joining());

        assertThatThrownBy(() -> read(HEADER + rows)).hasMessageContaining("amps is 16201");
    }
}
