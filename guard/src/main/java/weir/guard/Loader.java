package weir.guard;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Sentences;
import weir.ingest.tools.Subnet;

/** Puts one set of tables on the switches, through OpenSM, and takes it away again. It trusts only the switches. */
final class Loader implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final Duration CHEAP_READING = Duration.ofSeconds(1);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(10);

    /** OpenSM discovers the fabric, parses the file and writes the tables, each about as slow as reading them. */
    private static final int PATIENCE_PER_READING = 10;

    /** What came of loading. */
    enum Outcome {
        HELD,
        /** The fabric changed meanwhile, or the watchdog acted. */
        OVERTAKEN,
        /** The master is at another port, or did not answer the signal with a sweep. */
        NOT_MASTER,
        /** The master swept, and the switches hold other tables. */
        IGNORED
    }

    /** Tables, and whether they were right for the last topology that they were held against. */
    private static final class Installed {
        private final PortRoutes routes;
        private Topology judgedOn = Topology.EMPTY;
        private boolean right;

        Installed(PortRoutes routes) {
            this.routes = routes;
        }

        synchronized boolean isRightFor(Topology now) {
            if (!now.equals(judgedOn)) {
                Safety safety = Checker.check(now, routes.on(now).tables());
                // A stage on the way out of tables with a credit loop may still have it.
                right = safety.isSafe() || (safety.unreachable() == 0 && now.equals(routes.topology()));
                judgedOn = now;
            }
            return right;
        }
    }

    private final Subnet subnet;
    private final TableFile file;
    private final Watchdog watchdog;
    private final SubnetWatch watch;
    private volatile @Nullable Installed installed;
    private final Duration handBackAfter;
    private Duration lastReading = Duration.ZERO;
    private volatile Duration lastLoad = Duration.ZERO;

    Loader(Subnet subnet, TableFile file, Duration handBackAfter) throws IOException {
        this.subnet = subnet;
        this.file = file;
        this.handBackAfter = handBackAfter;
        watchdog = new Watchdog(file, handBackAfter);
        watch = new SubnetWatch(subnet, file.path(), this::judge);
    }

    SubnetWatch watch() {
        return watch;
    }

    /** The tables that OpenSM would load now. */
    @Nullable
    PortRoutes installed() {
        Installed now = installed;
        return now != null && file.isInstalled() ? now.routes : null;
    }

    /** Whether the watchdog has acted, since the last {@link #handBack}. */
    boolean wasTakenAway() {
        return installed != null && !file.isInstalled();
    }

    boolean isWrongFor(Topology topology) {
        Installed now = installed;
        return now != null && file.isInstalled() && !now.isRightFor(topology);
    }

    Duration restAfterReading() {
        return Subnet.restAfter(lastReading);
    }

    /** What the switches hold. Only the entry that dump_fts omits may be unknown. */
    ForwardingTables read(Topology topology) throws SourceException, InterruptedException {
        long started = System.nanoTime();
        ForwardingTables held = subnet.tables(topology);
        lastReading = Duration.ofNanos(System.nanoTime() - started);
        List<Node> unread = Subnet.unread(topology, held);
        if (!unread.isEmpty()) {
            throw new SourceException("No whole table came from "
                    + Sentences.list(unread.stream().map(Sentences::name).toList()) + ".");
        }
        // OpenSM would empty the table of a switch that the file leaves out.
        if (held.bySwitch().keySet().stream()
                .anyMatch(guid -> topology.node(guid).isEmpty())) {
            throw new SourceException("A switch has a table, but was not found among the cables.");
        }
        return held;
    }

    Outcome load(PortRoutes routes) throws IOException, InterruptedException {
        long started = System.nanoTime();
        long sweepsBefore = watch.view().sweeps();
        if (wasTakenAway()) {
            // The switches no longer hold what this stage was planned from.
            return Outcome.OVERTAKEN;
        }
        if (!file.isInstalled()) {
            watchdog.reassure(watch.view().openSms());
        }
        file.install(routes);
        installed = new Installed(routes);
        hangUp();
        long endNanos =
                System.nanoTime() + Math.max(LEAST_PATIENCE.toNanos(), PATIENCE_PER_READING * lastReading.toNanos());
        while (System.nanoTime() - endNanos < 0) {
            Thread.sleep(PAUSE.toMillis());
            SubnetWatch.View view = watch.view();
            Topology now = view.topology();
            if (!file.isInstalled() || view.misfit() != null || (!now.equals(routes.topology()) && isWrongFor(now))) {
                return Outcome.OVERTAKEN;
            }
            // Reading every table would only slow the sweep that loads them.
            if (!view.quiet() && lastReading.compareTo(CHEAP_READING) > 0) {
                continue;
            }
            if (holds(routes.on(now))) {
                lastLoad = Duration.ofNanos(System.nanoTime() - started);
                return now.equals(routes.topology()) ? Outcome.HELD : Outcome.OVERTAKEN;
            }
            if (view.masterIsElsewhere()) {
                return Outcome.NOT_MASTER;
            }
        }
        return watch.view().sweeps() == sweepsBefore ? Outcome.NOT_MASTER : Outcome.IGNORED;
    }

    /** Leaves the fabric to OpenSM's next engine. */
    void handBack() throws IOException {
        boolean wasInstalled = file.isInstalled();
        file.remove();
        installed = null;
        if (wasInstalled) {
            hangUp();
        }
    }

    @Override
    public void close() throws IOException {
        watch.close();
        try (watchdog) {
            handBack();
        }
    }

    /** Where a repair would come too late, judging by the last load, OpenSM's engine gets the fabric at once. */
    private void judge(SubnetWatch.View view) throws IOException {
        if (view.misfit() == null && !isWrongFor(view.topology())) {
            watchdog.reassure(view.openSms());
        } else if (file.isInstalled() && (view.misfit() != null || lastLoad.compareTo(handBackAfter) > 0)) {
            watchdog.trip(view.openSms());
        }
    }

    private void hangUp() throws IOException {
        for (OpenSmProcess openSm : watch.view().openSms()) {
            GuardedOpenSm.hangUp(openSm);
        }
    }

    private boolean holds(PortRoutes routes) throws InterruptedException {
        try {
            return routes.differences(read(routes.topology())) == 0;
        } catch (SourceException notYet) {
            return false;
        }
    }
}
