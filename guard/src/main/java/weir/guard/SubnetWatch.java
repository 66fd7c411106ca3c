package weir.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;
import weir.ingest.Daemons;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Subnet;
import weir.ingest.tools.SweepWatch;

/**
 * Follows the cables and OpenSM in a thread of its own. It reads the cables after each of the master's heavy sweeps,
 * and otherwise a tenth of the time.
 */
final class SubnetWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SubnetWatch.class);
    private static final Duration PULSE = Duration.ofMillis(400);
    private static final Duration SHORTEST_REST = Duration.ofSeconds(2);
    private static final int REST_PER_READING = 10;

    /**
     * @param topology the same object for as long as nothing changes
     * @param sweeps rises with each heavy sweep of the master
     * @param quiet whether the master has been at rest since the cables were read
     * @param masterIsElsewhere whether that is known for sure
     * @param misfit why this host's OpenSM must not be given tables
     * @param failure why the last look failed
     */
    record View(
            Topology topology,
            long sweeps,
            boolean quiet,
            List<OpenSmProcess> openSms,
            boolean masterIsElsewhere,
            @Nullable String misfit,
            @Nullable String failure) {}

    /** Hears of each look that worked, before anyone else can. */
    interface Listener {
        void saw(View view) throws IOException;
    }

    private final Subnet subnet;
    private final Path lftsFile;
    private final Listener listener;
    private final SweepWatch sweepWatch;
    private final Dampening dampening = new Dampening();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("weir-fabric-watch"));
    private volatile View view = new View(Topology.EMPTY, 0, false, List.of(), false, null, null);
    private long nextReadingNanos = System.nanoTime();

    SubnetWatch(Subnet subnet, Path lftsFile, Listener listener) {
        this.subnet = subnet;
        this.lftsFile = lftsFile;
        this.listener = listener;
        sweepWatch = new SweepWatch(subnet);
    }

    /** Returns after the first look. */
    @SuppressWarnings("FutureReturnValueIgnored") // If it ends, the watchdog acts.
    void start() throws SourceException, IOException, InterruptedException {
        look();
        thread.scheduleWithFixedDelay(this::lookAgain, PULSE.toMillis(), PULSE.toMillis(), TimeUnit.MILLISECONDS);
    }

    View view() {
        return view;
    }

    /** Reads the cables at once, and tells whether that view still holds. */
    boolean confirms(View earlier) throws InterruptedException {
        thread.invokeAll(List.of(Executors.callable(() -> {
            nextReadingNanos = System.nanoTime();
            lookAgain();
        })));
        return view.equals(earlier);
    }

    Set<PortId> suppressedLinks() {
        return dampening.suppressed(System.nanoTime());
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private void lookAgain() {
        try {
            look();
        } catch (SourceException | IOException | RuntimeException e) {
            LOG.debug("The fabric could not be read", e);
            nextReadingNanos = System.nanoTime();
            view = new View(
                    view.topology(),
                    view.sweeps(),
                    false,
                    view.openSms(),
                    view.masterIsElsewhere(),
                    view.misfit(),
                    "The cables cannot be read. " + e.getMessage());
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void look() throws SourceException, IOException, InterruptedException {
        Topology topology = view.topology();
        boolean swept = sweepWatch.swept(topology);
        long started = System.nanoTime();
        if (swept || started - nextReadingNanos >= 0) {
            Topology found = subnet.cables().topology();
            topology = found.equals(topology) ? topology : found;
            long ended = System.nanoTime();
            dampening.note(topology, ended);
            nextReadingNanos = ended + Math.max(SHORTEST_REST.toNanos(), REST_PER_READING * (ended - started));
        }
        List<OpenSmProcess> openSms = openSms();
        String misfit = misfit(topology, openSms).orElse(null);
        boolean quiet = !swept && topology.equals(view.topology());
        Optional<Guid> master = sweepWatch.master();
        boolean elsewhere = master.isPresent()
                && openSms.stream()
                        .allMatch(own -> own.portGuid() != null && !master.get().equals(own.portGuid()));
        View seen = new View(topology, view.sweeps() + (swept ? 1 : 0), quiet, openSms, elsewhere, misfit, null);
        listener.saw(seen);
        view = seen;
    }

    /** OpenSM reads these settings only at its start, so one that was found fit stays as it was found. */
    private List<OpenSmProcess> openSms() {
        Map<Long, OpenSmProcess> fit = view.openSms().stream()
                .filter(openSm -> GuardedOpenSm.unfitness(openSm).isEmpty())
                .collect(Collectors.toMap(OpenSmProcess::pid, openSm -> openSm));
        return OpenSmProcess.all().stream()
                .map(now -> fit.getOrDefault(now.pid(), now).withPortOf(now))
                .filter(openSm -> openSm.reads(lftsFile))
                .toList();
    }

    private Optional<String> misfit(Topology topology, List<OpenSmProcess> openSms) {
        for (OpenSmProcess openSm : openSms) {
            Guid port = openSm.portGuid();
            if (port != null
                    && topology.nodes().stream()
                            .flatMap(node -> node.ports().stream())
                            .noneMatch(known -> port.equals(known.portGuid()))) {
                return Optional.of("OpenSM (process " + openSm.pid() + ") reads " + lftsFile + ", but its port " + port
                        + " is not on this subnet, and these tables would empty those of another."
                        + " Give it an lfts_file of its own, or stop it.");
            }
        }
        return openSms.stream()
                .flatMap(openSm -> GuardedOpenSm.unfitness(openSm).stream())
                .findFirst();
    }
}
