package weir.monitor.replay;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import weir.analytics.report.FabricSettings;
import weir.fabric.Nanos;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.Dating;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.envelope.Framing;
import weir.formats.input.Unpacker;
import weir.formats.trace.TraceReader;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.GivenDemands;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.limits.HeapWatch;
import weir.monitor.settings.FileSettings;
import weir.store.DemandTable;
import weir.store.RolesTable;
import weir.store.Store;
import weir.store.UploadRoom;

/**
 * Makes a fabric of a trace or of uploaded dumps, once it is sure that Weir has room for it. What is sent goes to disk
 * first, so that a slow sender holds up nobody, and one that breaks off is not taken for a file that was cut short.
 */
public final class Uploads {
    /** The server's limit on a request. */
    public static final long MAX_BYTES = 512L << 20;

    /** Smaller than for the command line, since a server has other work to keep up. */
    private static final Limits LIMITS =
            new Limits(2L << 30, 100_000, Limits.DEFAULT.nesting(), Limits.DEFAULT.lineBytes());

    /** Two, so that a long one does not hold up the others. Each may take a third of the heap. */
    private static final ConcurrencyLimit.Limit READING =
            new ConcurrencyLimit.Limit(2, 2, Duration.ofSeconds(30), Duration.ofMinutes(5));

    private static final int HEAD_BYTES = 4096;

    private final Path folder;
    private final Store store;
    private final FabricSettings defaults;
    private final Replays replays;
    private final Supplier<UploadRoom> room;
    private final ConcurrencyLimit turns = new ConcurrencyLimit("uploads", READING);

    /** @param warnings those of the contents, and then those of reading its counters against its cables */
    public record Result(Contents contents, List<Warning> warnings) {}

    public Uploads(Path folder, Store store, FabricSettings defaults, Replays replays, Supplier<UploadRoom> room)
            throws IOException {
        this.folder = Files.createDirectories(folder);
        this.store = store;
        this.defaults = defaults;
        this.replays = replays;
        this.room = room;
    }

    /** Whether a trace, gzipped or not, comes next. It stays unread. */
    public static boolean isTrace(BufferedInputStream in) throws IOException {
        in.mark(HEAD_BYTES);
        byte[] head = in.readNBytes(HEAD_BYTES);
        in.reset();
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(head))) {
            return TraceReader.recognises(unpacked.readNBytes(Framing.MAGIC_BYTES));
        } catch (IOException notGzipped) {
            return TraceReader.recognises(head);
        }
    }

    public static String tooLarge(String name) {
        return name + " is larger than " + (MAX_BYTES >> 20) + " MiB. Gzip it, or take a shorter period.";
    }

    /** A file without a name, whose space is freed when it is closed or the process ends. */
    public FileChannel scratchFile() throws IOException {
        return FileChannel.open(
                folder.resolve(UUID.randomUUID() + ".upload"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Reads a trace through, and begins to play it. It stays on disk, since it may be larger than the heap. */
    public Replay acceptTrace(Replays.Order order, InputStream trace, ConcurrencyLimit.Watch client)
            throws IOException {
        replays.check(order);
        FileChannel file = scratchFile();
        try {
            trace.transferTo(Channels.newOutputStream(file));
            RecordingSize size = inTurn(client, () -> measure(order.name(), file));
            return replays.start(order, FabricStatus.REPLAY_SOURCE, new TraceSweeps(order.name(), file), size);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Reads a file or archive, and keeps nothing of it. */
    public Result inspect(String name, boolean fileTimes, InputStream dumps, ConcurrencyLimit.Watch client)
            throws IOException {
        try (FileChannel file = scratchFile()) {
            dumps.transferTo(Channels.newOutputStream(file));
            Contents contents = inTurn(client, () -> read(name, fileTimes, file));
            return new Result(contents, contents.warningsOfItself());
        }
    }

    /** Reads a file or archive. If the order has an id, it also begins to play as that new fabric. */
    public Result acceptDumps(Replays.Order order, boolean fileTimes, InputStream dumps, ConcurrencyLimit.Watch client)
            throws IOException {
        if (order.fabric() == null) {
            return inspect(order.name(), fileTimes, dumps, client);
        }
        replays.check(order);
        try (FileChannel file = scratchFile()) {
            dumps.transferTo(Channels.newOutputStream(file));
            record Read(Result result, List<Sweep> sweeps, RecordingSize size) {}
            Read read = inTurn(client, () -> {
                RecordingSize size = new RecordingSize(order.name(), room.get(), HeapWatch.spareBytes());
                Contents contents = read(order.name(), fileTimes, file);
                List<Warning> warnings = new ArrayList<>(contents.warnings());
                List<Sweep> sweeps = sweeps(contents, warnings);
                sweeps.forEach(size::add);
                HostRule rule =
                        FileSettings.of(contents).settings().orElse(defaults).hostRule();
                GivenDemands.resolve(contents.demand(), contents.topology(), rule);
                return new Read(new Result(contents, warnings), sweeps, size);
            });
            Contents contents = read.result().contents();
            Replay begun = replays.start(
                    order,
                    FabricStatus.UPLOAD_SOURCE,
                    SweepStream.of(read.sweeps(), contents.provenance(), FileSettings.of(contents)),
                    read.size());
            if (!contents.sheets().roles().rules().isEmpty()) {
                new RolesTable(store).put(begun.fabric(), contents.sheets().roles());
            }
            new DemandTable(store).add(begun.fabric(), contents.demand());
            return read.result();
        }
    }

    private <T> T inTurn(ConcurrencyLimit.Watch client, ConcurrencyLimit.Work<T, IOException> work) throws IOException {
        HeapWatch heap = new HeapWatch();
        try {
            return turns.run(() -> client.objection().or(heap::objection), work);
        } catch (UnusableInputException e) {
            String cause = String.valueOf(e.getMessage());
            throw e.isPastLimit() ? RefusedException.tooLarge(cause) : RefusedException.invalid(cause);
        }
    }

    private RecordingSize measure(String name, FileChannel file) throws IOException {
        RecordingSize size = new RecordingSize(name, room.get(), HeapWatch.spareBytes());
        TraceReader trace = TraceReader.open(name, fromStart(file));
        FileSettings.of(trace.header().settings()); // Refuses a damaged header now.
        trace.forEach(recorded -> size.add(recorded.sweep()));
        if (trace.ending().sweeps() == 0) {
            throw RefusedException.invalid(
                    name + " has nothing to play: " + trace.ending().describe() + ".");
        }
        size.hold(TraceNotes.of(trace).bytes());
        return size;
    }

    private static Contents read(String name, boolean fileTimes, FileChannel file) throws IOException {
        // Unpacking alone takes seconds where reading would take minutes to come to the same limit.
        Unpacker.requireWithin(LIMITS, name, fromStart(file));
        return Dumps.read(name, fromStart(file), LIMITS.holding(HeapWatch.spareBytes()))
                .dated(new Dating(fileTimes, Nanos.now()));
    }

    private static InputStream fromStart(FileChannel file) throws IOException {
        return Channels.newInputStream(file.position(0));
    }

    private static List<Sweep> sweeps(Contents contents, List<Warning> warnings) {
        if (contents.topology().nodeCount() == 0) {
            throw RefusedException.invalid(
                    "A fabric needs its cables. Add the output of ibnetdiscover or an edge list to the archive.");
        }
        List<Sweep> sweeps = contents.sweeps(contents.topology(), warnings::add);
        if (sweeps.isEmpty()) {
            FabricState state = new FabricState(
                    contents.topology(),
                    contents.tables(),
                    contents.jobs(),
                    contents.diagnostics(),
                    contents.management());
            sweeps = List.of(
                    new Sweep(Slot.containing(Nanos.now(), Duration.ofSeconds(1)), state, Readings.EMPTY, List.of()));
        }
        return sweeps;
    }
}
