package weir.ingest.tools;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Guid;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.ingest.Daemons;

/**
 * A fabric's cables, from ibnetdiscover, and tables, from dump_fts. Only the first look waits for them; later ones get
 * the last good version at once, and start a refresh in the background if one is due.
 *
 * <p>Cables and tables change in the subnet manager's heavy sweeps, so each look also asks whether there was one.
 *
 * <p>A fabric that has just changed tends to change again, as when a rebooted switch comes back. So after a change the
 * pause between refreshes starts short, and doubles up to the set period.
 */
public final class Discovery implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);

    /**
     * What is known now.
     *
     * @param state the same object, with the same parts, for as long as they have not changed
     * @param problems sentences on what is stale or missing
     */
    public record View(FabricState state, List<String> problems) {
        /** The sweep that was read under this view. */
        public Sweep sweep(Slot slot, Readings readings, List<String> ownProblems) {
            List<String> all =
                    Stream.concat(problems.stream(), ownProblems.stream()).toList();
            return new Sweep(slot, state, readings, Sentences.capped(all));
        }
    }

    private final ToolSettings settings;
    private final Subnet subnet;
    private final SweepWatch sweeps;
    private final ExecutorService background = Executors.newSingleThreadExecutor(Daemons.named("weir-discovery"));
    private final AtomicBoolean askedEarly = new AtomicBoolean();
    private Future<?> refresh = CompletableFuture.completedFuture(null);

    // One refresh at a time writes these.
    private volatile FabricState state = FabricState.UNKNOWN;
    private volatile List<String> cableProblems = List.of();
    private volatile List<String> tableProblems = List.of();
    private final RefreshSchedule cablesPace;
    private final RefreshSchedule tablesPace;
    private long restEndNanos = System.nanoTime();
    private boolean mayStillLoad;
    private final Map<Guid, Node> lostSwitches = new TreeMap<>();

    public Discovery(ToolSettings settings) {
        this.settings = settings;
        subnet = new Subnet(settings);
        sweeps = new SweepWatch(subnet);
        cablesPace = new RefreshSchedule(
                settings.refresh().earlyPause(), settings.refresh().cables());
        tablesPace = new RefreshSchedule(
                settings.refresh().earlyPause(), settings.refresh().tables());
    }

    /**
     * The cables and tables in force. One thread calls this, once a sweep.
     *
     * @throws SourceException if the cables have never been read; the next call tries again
     */
    public View current() throws SourceException, InterruptedException {
        if (background.isShutdown()) {
            throw new SourceException("The source has been closed.");
        }
        if (state.topology().nodeCount() == 0) {
            readCables();
            sweeps.swept(state.topology());
            refresh = background.submit(this::refreshTables);
            awaitFirstTables();
        } else if (refresh.isDone()) {
            startDueRefresh();
        }
        return new View(
                state,
                Stream.concat(cableProblems.stream(), tableProblems.stream()).toList());
    }

    /** Asks for a refresh as soon as the least pause allows, because the fabric seems to have changed. */
    public void refreshEarly() {
        askedEarly.set(true);
        try {
            if (refresh.isDone() && state.topology().nodeCount() > 0) {
                startDueRefresh();
            }
        } catch (RejectedExecutionException closed) {
            LOG.debug("No refresh, since the source has been closed", closed);
        }
    }

    @Override
    public void close() {
        background.shutdownNow();
        subnet.close();
    }

    /** A small fabric has its tables in the first sweep. A large one's counters do not wait for them. */
    private void awaitFirstTables() throws InterruptedException {
        try {
            refresh.get(settings.deadlines().call().toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            LOG.info("The forwarding tables are still being read; counters go ahead");
        } catch (ExecutionException e) {
            throw new IllegalStateException("reading the tables failed", e);
        }
    }

    private void startDueRefresh() {
        refresh = background.submit(() -> {
            refreshWhatIsDue();
            return null;
        });
    }

    private void refreshWhatIsDue() throws InterruptedException {
        long started = System.nanoTime();
        boolean rested = started - restEndNanos >= 0;
        boolean swept = rested && sweeps.swept(state.topology());
        boolean tablesDue = swept || (rested && mayStillLoad) || tablesPace.isDue();
        if (swept || cablesPace.isDue() || (cablesPace.isRested() && askedEarly.get())) {
            askedEarly.set(false);
            tablesDue |= refreshCables();
        }
        if (tablesDue) {
            refreshTables();
            // The subnet manager is silent while it computes, so it may load tables after this reading.
            mayStillLoad = swept;
            if (swept) {
                tablesPace.changed();
            }
            long ended = System.nanoTime();
            restEndNanos =
                    ended + Subnet.restAfter(Duration.ofNanos(ended - started)).toNanos();
        }
    }

    /** Returns whether the cables changed. */
    private boolean refreshCables() {
        try {
            return readCables();
        } catch (SourceException | RuntimeException e) {
            LOG.debug("Refreshing the cables failed", e);
            cableProblems =
                    List.of("The cables could not be refreshed, so the last good ones stay in use. " + e.getMessage());
            cablesPace.failed();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return false;
    }

    private void refreshTables() {
        try {
            readTables();
        } catch (SourceException | RuntimeException e) {
            LOG.debug("Refreshing the tables failed", e);
            tableProblems = List.of((state.tables().isEmpty()
                            ? "The forwarding tables could not be read, so routes are unknown. "
                            : "The forwarding tables could not be refreshed, so the last good ones stay in use. ")
                    + e.getMessage());
            tablesPace.failed();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean readCables() throws SourceException, InterruptedException {
        Subnet.Cables cables = subnet.cables();
        Topology found = cables.topology();
        Topology before = state.topology();
        boolean changed = !found.equals(before);
        if (changed) {
            state = new FabricState(found, state.tables(), JobList.NONE);
        }
        cableProblems = unanswered(before, found, cables.incomplete());
        if (changed && before.nodeCount() > 0) {
            cablesPace.changed();
            // The subnet manager may not have rerouted yet.
            tablesPace.changed();
        } else {
            cablesPace.unchanged();
        }
        return changed;
    }

    /** A silent switch drops out of the topology, and must not pass for one that was taken away. */
    private List<String> unanswered(Topology before, Topology found, boolean incomplete) {
        if (!incomplete) {
            lostSwitches.clear();
            return List.of();
        }
        before.nodes().stream().filter(Node::isSwitch).forEach(node -> lostSwitches.put(node.guid(), node));
        lostSwitches.keySet().removeIf(guid -> found.node(guid).isPresent());
        List<String> names = lostSwitches.values().stream().map(Sentences::name).toList();
        return List.of("Some nodes did not answer ibnetdiscover, and are left out with their cables"
                + (names.isEmpty() ? "." : ". Missing switches: " + Sentences.list(names) + "."));
    }

    private void readTables() throws SourceException, InterruptedException {
        ForwardingTables found = subnet.tables(state.topology());
        FabricState before = state;
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        for (Node node : before.topology().nodes()) {
            found.of(node.guid())
                    .or(() -> before.tables().of(node.guid()))
                    .ifPresent(known -> tables.put(node.guid(), known));
        }
        List<String> missing = Subnet.unread(before.topology(), found).stream()
                .map(Sentences::name)
                .toList();
        if (found.isEmpty() && !missing.isEmpty()) {
            throw new SourceException("dump_fts printed no table.");
        }
        if (!tables.equals(before.tables().bySwitch())) {
            state = new FabricState(before.topology(), new ForwardingTables(tables), JobList.NONE);
        }
        if (missing.isEmpty()) {
            tableProblems = List.of();
            tablesPace.unchanged();
        } else {
            tableProblems = List.of("dump_fts gave no whole table for " + Sentences.list(missing)
                    + ". Blocks without an answer are unknown, and a silent switch keeps its earlier table.");
            tablesPace.failed();
        }
    }
}
