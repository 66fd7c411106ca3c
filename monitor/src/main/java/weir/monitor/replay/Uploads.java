package weir.monitor.replay;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import weir.fabric.Nanos;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.Dating;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.limits.ConcurrencyLimit;
import weir.monitor.limits.HeapWatch;
import weir.monitor.settings.FileSettings;

/** Makes a fabric of uploaded files, by sending their sweeps through Kafka as a collector would. */
public final class Uploads {
    /** Smaller than for the command line, since a server has other work to keep up. */
    public static final Limits LIMITS =
            new Limits(2L << 30, 100_000, Limits.DEFAULT.nesting(), Limits.DEFAULT.lineBytes());

    private static final ConcurrencyLimit.Limit READING =
            new ConcurrencyLimit.Limit(1, 3, Duration.ofSeconds(30), Duration.ofMinutes(5));

    private final Path folder;
    private final Replays replays;
    private final ConcurrencyLimit turns = new ConcurrencyLimit("uploads", READING);

    /** @param warnings those of the contents, and then those of reading its counters against its cables */
    public record Result(Contents contents, List<Warning> warnings) {}

    private record Read(Result result, List<Sweep> sweeps) {}

    public Uploads(Path folder, Replays replays) {
        this.folder = folder;
        this.replays = replays;
    }

    /**
     * Reads a file or archive. If the order has an id, it also begins to play as that new fabric. The file goes to disk
     * first, so that a slow sender holds up nobody, and one that breaks off is not taken for a file that was cut short.
     */
    public Result accept(Replays.Order order, boolean fileTimes, InputStream file) throws IOException {
        if (order.fabric() != null) {
            replays.check(order);
        }
        try (FileChannel arrived = FileChannel.open(
                folder.resolve(UUID.randomUUID() + ".upload"),
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            file.transferTo(Channels.newOutputStream(arrived));
            Read read = turns.run(
                    new HeapWatch(), () -> read(order, fileTimes, Channels.newInputStream(arrived.position(0))));
            if (order.fabric() != null) {
                Contents contents = read.result().contents();
                replays.start(
                        order,
                        FabricStatus.UPLOAD_SOURCE,
                        SweepStream.of(read.sweeps(), contents.provenance(), FileSettings.of(contents)));
            }
            return read.result();
        } catch (UnusableInputException e) {
            String cause = String.valueOf(e.getMessage());
            throw e.isPastLimit() ? RefusedException.tooLarge(cause) : RefusedException.invalid(cause);
        }
    }

    private static Read read(Replays.Order order, boolean fileTimes, InputStream file) {
        Contents contents = Dumps.read(order.name(), file, LIMITS.holding(HeapWatch.spareBytes()))
                .dated(new Dating(fileTimes, Nanos.now()));
        List<Warning> warnings = new ArrayList<>(contents.warnings());
        List<Sweep> sweeps = order.fabric() == null ? List.of() : sweeps(contents, warnings);
        return new Read(new Result(contents, warnings), sweeps);
    }

    private static List<Sweep> sweeps(Contents contents, List<Warning> warnings) {
        if (contents.topology().nodeCount() == 0) {
            throw RefusedException.invalid(
                    "A fabric needs its cables. Add the output of ibnetdiscover or an edge list to the archive.");
        }
        List<Sweep> sweeps = contents.sweeps(contents.topology(), warnings::add);
        if (sweeps.isEmpty()) {
            FabricState state =
                    new FabricState(contents.topology(), contents.tables(), contents.jobs(), contents.diagnostics());
            sweeps = List.of(
                    new Sweep(Slot.containing(Nanos.now(), Duration.ofSeconds(1)), state, Readings.EMPTY, List.of()));
        }
        return sweeps;
    }
}
