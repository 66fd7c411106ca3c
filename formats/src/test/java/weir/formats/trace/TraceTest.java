package weir.formats.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.envelope.EnvelopeException;
import weir.formats.envelope.Framing;
import weir.formats.envelope.SweepEncoder;
import weir.formats.envelope.SweepFile;
import weir.formats.envelope.wire.Wire;

class TraceTest {
    private static final Guid LEFT = new Guid(1);
    private static final Guid RIGHT = new Guid(2);
    private static final TraceHeader HEADER =
            new TraceHeader(new FabricId("pair"), "Two switches", Map.of("seed", "7"));
    private static final Origin ORIGIN = new Origin("simulator", "flit", Provenance.SIMULATED);
    private static final FabricState STATE = FabricState.of(new Topology(
            List.of(
                    new Node(LEFT, NodeKind.SWITCH, "left", 1, null, List.of()),
                    new Node(RIGHT, NodeKind.SWITCH, "right", 1, null, List.of())),
            List.of(new Cable(new PortId(LEFT, 1), new PortId(RIGHT, 1), new LinkRate(4, LinkSpeed.NDR)))));
    private static final List<Sweep> SWEEPS =
            IntStream.range(0, 4).mapToObj(TraceTest::sweep).toList();

    private static Sweep sweep(int index) {
        Readings.Builder readings = new Readings.Builder();
        for (Guid guid : List.of(LEFT, RIGHT)) {
            int row = readings.add(new PortId(guid, 1), ReadTime.wall(7L * index));
            readings.set(row, Counter.XMIT_DATA.extended(), 10 * guid.value() * index);
        }
        return new Sweep(new Slot(7L * index, 7), STATE, readings.build(), List.of());
    }

    private static SwitchTraffic traffic(long start, int intervals) {
        return new SwitchTraffic(List.of(LEFT, RIGHT), new Slot(start, 7L * intervals), new long[] {
            0, 40L * intervals, 80L * intervals, 0
        });
    }

    private static byte[] trace() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TraceWriter writer = new TraceWriter(bytes, HEADER, ORIGIN, RoutingMode.ADAPTIVE);
        for (Sweep sweep : SWEEPS) {
            if (sweep.slot().startNanos() > 0) {
                writer.write(traffic(sweep.slot().startNanos() - 7, 1));
            }
            writer.write(sweep);
        }
        writer.finish();
        return bytes.toByteArray();
    }

    private static TraceReader open(byte[] bytes) {
        return TraceReader.open("run.trace", new ByteArrayInputStream(bytes));
    }

    private static List<Sweep> sweeps(TraceReader reader) {
        List<Sweep> sweeps = new ArrayList<>();
        reader.forEach(recorded -> sweeps.add(recorded.sweep()));
        return sweeps;
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    private static void assertIsTheTrace(TraceReader reader) {
        assertThat(reader.header()).isEqualTo(HEADER);
        assertThat(reader.next()).contains(new TraceReader.Recorded(SWEEPS.get(0), ORIGIN, RoutingMode.ADAPTIVE));
        assertThat(sweeps(reader)).isEqualTo(SWEEPS.subList(1, 4));
        assertThat(reader.traffic()).contains(traffic(0, 3));
        assertThat(reader.ending()).isEqualTo(new Ending("run.trace", 4, 21L, null));
    }

    /** The byte after each message, with the sweeps that are whole by then. */
    private static NavigableMap<Long, Integer> boundaries(byte[] trace) throws IOException, EnvelopeException {
        NavigableMap<Long, Integer> boundaries = new TreeMap<>();
        EnvelopeFile reel = EnvelopeFile.of("", new ByteArrayInputStream(trace));
        reel.next();
        int whole = 0;
        for (Optional<Wire.Envelope> next = reel.next(); next.isPresent(); next = reel.next()) {
            boundaries.put(reel.framing().offset(), whole);
            whole += next.get().hasSweepEnd() ? 1 : 0;
        }
        return boundaries;
    }

    private static void assertEndsAt(Map.@Nullable Entry<Long, Integer> boundary, byte[] damaged) {
        if (boundary == null) {
            assertThatThrownBy(() -> open(damaged)).isInstanceOf(UnusableInputException.class);
            return;
        }
        TraceReader reader = open(damaged);
        assertThat(sweeps(reader)).isEqualTo(SWEEPS.subList(0, boundary.getValue()));
        assertThat(reader.ending().sweeps()).isEqualTo((long) boundary.getValue());
        assertThat(reader.ending().describe()).startsWith("the trace ends at byte " + boundary.getKey() + ", ");
    }

    @Test
    void readsWhatWasWritten() throws IOException {
        assertIsTheTrace(open(trace()));
        assertIsTheTrace(open(gzip(trace())));
    }

    @Test
    void readsTheSavedCopyOfVersion1() throws IOException {
        assertIsTheTrace(TraceReader.open(
                "run.trace", Objects.requireNonNull(getClass().getResourceAsStream("version-1.trace"))));
    }

    @Test
    void theCurrentVersionHasASavedCopy() {
        assertThat(getClass().getResource("version-" + TraceCodec.VERSION + ".trace"))
                .isNotNull();
    }

    @Test
    void everyCutKeepsTheWholeSweepsAndIsPlaced() throws IOException, EnvelopeException {
        byte[] trace = trace();
        NavigableMap<Long, Integer> boundaries = boundaries(trace);
        for (int length = 0; length < trace.length; length++) {
            assertEndsAt(boundaries.floorEntry((long) length), Arrays.copyOf(trace, length));
        }
    }

    @Property(tries = 3, seed = "6")
    void everyChangedByteKeepsTheWholeSweepsAndIsPlaced(@ForAll @IntRange(min = 1, max = 255) int flipped)
            throws IOException, EnvelopeException {
        byte[] trace = trace();
        NavigableMap<Long, Integer> boundaries = boundaries(trace);
        for (int at = 0; at < trace.length; at++) {
            byte[] damaged = trace.clone();
            damaged[at] ^= (byte) flipped;
            assertEndsAt(boundaries.floorEntry((long) at), damaged);
        }
    }

    @Test
    void aCutGzipKeepsItsWholeSweeps() throws IOException {
        byte[] packed = gzip(trace());
        TraceReader reader = open(Arrays.copyOf(packed, packed.length - 40));
        List<Sweep> read = sweeps(reader);
        assertThat(read).isNotEmpty().isEqualTo(SWEEPS.subList(0, read.size()));
        assertThat(reader.ending().describe()).endsWith("the file is cut short");
    }

    @Test
    void refusesANewerVersion() throws IOException {
        Wire.Envelope.Builder start = TraceCodec.start(HEADER);
        start.getTraceStartBuilder().setVersion(2);
        ByteArrayOutputStream newer = new ByteArrayOutputStream();
        newer.write(TraceCodec.magic());
        Framing.write(start.build().toByteArray(), newer);
        assertThatThrownBy(() -> Dumps.read("new.trace", new ByteArrayInputStream(newer.toByteArray())))
                .isInstanceOf(UnusableInputException.class)
                .hasMessageContaining("new.trace: written by a newer Weir, in trace version 2");
    }

    @Test
    void isRecognisedAmongDumpsAndSaysWhereItIsCut() throws IOException {
        byte[] trace = trace();
        Contents contents = Dumps.read("x", new ByteArrayInputStream(gzip(Arrays.copyOf(trace, trace.length - 30))));
        assertThat(contents.topology().nodeCount()).isEqualTo(2);
        assertThat(contents.provenance()).isEqualTo(Provenance.SIMULATED);
        assertThat(contents.sweeps(contents.topology(), warning -> {})).isEqualTo(SWEEPS.subList(0, 3));
        assertThat(contents.warnings().toString()).contains("after sweep 3 (1970-01-01T00:00:00.000000014Z)");
    }

    @Test
    void readsAFolderOfSweepFilesUpToOneThatIsDamaged(@TempDir Path folder) throws IOException {
        SweepEncoder encoder = new SweepEncoder(HEADER.fabric(), ORIGIN, RoutingMode.STATIC);
        for (int index = 0; index < SWEEPS.size(); index++) {
            try (SweepFile.Writer file =
                    new SweepFile.Writer(Files.newOutputStream(folder.resolve(index + ".sweep")))) {
                file.write(encoder.encode(SWEEPS.get(index)));
            }
        }
        try (TraceReader reader = TraceReader.open(folder)) {
            assertThat(sweeps(reader)).isEqualTo(SWEEPS);
            assertThat(reader.ending().isWhole()).isTrue();
        }
        byte[] third = Files.readAllBytes(folder.resolve("2.sweep"));
        Files.write(folder.resolve("2.sweep"), Arrays.copyOf(third, third.length - 1));
        try (TraceReader reader = TraceReader.open(folder)) {
            assertThat(sweeps(reader)).isEqualTo(SWEEPS.subList(0, 2));
            assertThat(reader.ending().toString()).contains("2.sweep: the trace ends at byte");
        }
    }
}
