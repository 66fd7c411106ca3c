package weir.monitor;

import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import weir.fabric.Nanos;
import weir.fabric.counters.Readings;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.formats.Contents;
import weir.formats.Dumps;
import weir.formats.Limits;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.monitor.replay.Reel;
import weir.monitor.replay.Replays;

/** Makes a fabric of uploaded files, by sending their sweeps through Kafka as a collector would. */
public final class Uploads {
    /** Smaller than for the command line, since a server has other work to keep up. */
    public static final Limits LIMITS =
            new Limits(2L << 30, 100_000, Limits.DEFAULT.nesting(), Limits.DEFAULT.lineBytes());

    private final Replays replays;
    private final Semaphore turn = new Semaphore(1);

    /** @param warnings those of the contents, and then those of reading its counters against its cables */
    public record Result(Contents contents, List<Warning> warnings) {}

    Uploads(Replays replays) {
        this.replays = replays;
    }

    /** Reads a file or archive. If the order has an id, it also begins to play as that new fabric. */
    public Result accept(Replays.Order order, InputStream file) {
        if (order.fabric() != null) {
            replays.check(order);
        }
        if (!turn.tryAcquire()) {
            throw RefusedException.busy("Another upload is being read. Try again when it is done.");
        }
        try {
            Contents contents = Dumps.read(order.name(), file, LIMITS);
            List<Warning> warnings = new ArrayList<>(contents.warnings());
            if (order.fabric() != null) {
                send(order, contents, warnings);
            }
            return new Result(contents, warnings);
        } catch (UnusableInputException e) {
            throw RefusedException.invalid(String.valueOf(e.getMessage()));
        } finally {
            turn.release();
        }
    }

    private void send(Replays.Order order, Contents contents, List<Warning> warnings) {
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
        replays.start(order, FabricStatus.UPLOAD_SOURCE, Reel.of(sweeps, contents.provenance(), routingMode(contents)));
    }

    /** Files route statically, as on the command line, unless they name a mode or hold groups of adaptive ports. */
    private static RoutingMode routingMode(Contents contents) {
        return contents.routingMode() == RoutingMode.UNKNOWN
                        && !contents.tables().hasGroups()
                ? RoutingMode.STATIC
                : contents.routingMode();
    }
}
