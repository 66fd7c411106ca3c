package weir.guard;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.advisor.AdviceException;
import weir.analytics.Wording;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Subnet;

/**
 * Keeps a fabric on advised tables, as far as its cables allow. Whenever something changes, it reads what the switches
 * hold, makes a {@link LoadPlan} from there to its {@link Goal}, and has the {@link Loader} carry that out.
 *
 * <p>Nothing here needs to be quick or even alive for the fabric to be safe. In the {@link SubnetWatch}'s thread the
 * loader vouches for the installed tables, and when it stops doing so, the {@link Watchdog} gives the fabric back to OpenSM's own engine.
 */
public final class Guard implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Guard.class);
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** Also the time that OpenSM's engine has to finish, before the guard plans from what it left. */
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);

    private static final Duration LAST_RETRY = Duration.ofMinutes(10);
    private static final int MOST_STAGES_AT_A_STOP = 3;
    private static final int NAMED = 5;

    /** All that a plan depends on, but for the switches' tables, which change only in a sweep. */
    private record Situation(
            SubnetWatch.View view, Set<PortId> drained, Set<PortId> suppressed, long orders, boolean installed) {}

    private record Order(long serial, @Nullable AdvisedTables tables) {}

    private final TableFile file;
    private final Loader loader;
    private final DrainedLinks drains;
    private final Consumer<GuardStatus> listener;
    private volatile Order order = new Order(0, null);
    private volatile GuardStatus status = new GuardStatus(null, GuardState.IDLE, "Starting.");

    private Order obeyed = order;
    private @Nullable Goal advice;
    private boolean adviceWasLoaded;
    /** What OpenSM's engine had made, while the guard has taken over from it. */
    private @Nullable Goal engineRoutes;
    /** Whether the switches were last seen to hold the installed tables. */
    private boolean confirmed;

    private Duration retryPause = FIRST_RETRY;
    private long restEndNanos = System.nanoTime();

    /**
     * @param handBackAfter how long installed tables may be wrong, or unchecked, before OpenSM's engine takes over
     * @param listener hears each change of status
     * @throws UnusableInputException if another guard looks after that file
     */
    public Guard(Subnet subnet, Path lftsFile, Duration handBackAfter, Consumer<GuardStatus> listener)
            throws IOException {
        this.listener = listener;
        file = TableFile.claim(OpenSmProcess.real(lftsFile));
        loader = new Loader(subnet, file, handBackAfter);
        drains = new DrainedLinks(file.path());
    }

    /** Sets the tables to hold, or none for OpenSM's own. Any thread may call it. */
    public synchronized void want(@Nullable AdvisedTables tables) {
        order = new Order(order.serial() + 1, tables);
    }

    public GuardStatus status() {
        return status;
    }

    /**
     * Runs until interrupted, and returns only if it refuses tables that came from a file.
     *
     * @throws SourceException if the fabric cannot be read at the start
     * @throws UnusableInputException if OpenSM is not set up for it
     */
    public void run() throws SourceException, IOException, InterruptedException {
        loader.watch().start();
        String misfit = loader.watch().view().misfit();
        if (misfit != null) {
            throw new UnusableInputException(misfit);
        }
        obey(loader.watch().view().topology());
        if (refusesAFile()) {
            return;
        }
        file.setAsideOthers().ifPresent(kept -> LOG.warn("Nobody watched {}, so it is now {}", file.path(), kept));
        Situation handled = null;
        while (!refusesAFile()) {
            Thread.sleep(PAUSE.toMillis());
            try {
                Situation now = situation();
                if (!now.equals(handled) && reconcile(now)) {
                    handled = now;
                }
            } catch (CancellationException interrupted) {
                LOG.debug("Stopped while planning", interrupted);
            } catch (SourceException | IOException | AdviceException e) {
                LOG.debug("A round failed", e);
                if (loader.isWrongFor(loader.watch().view().topology())) {
                    handBack();
                }
                // One failure is usual, as when a switch is read before OpenSM has set it up.
                if (retryPause.compareTo(FIRST_RETRY) > 0) {
                    report(GuardState.FAILED, String.valueOf(e.getMessage()));
                }
                rest();
            }
        }
    }

    /** Brings back the engine's routes, in safe stages if it can. */
    @Override
    public void close() throws IOException {
        try (file;
                loader) {
            if (confirmed && loader.installed() != null) {
                giveBack(loader.watch().view().topology(), MOST_STAGES_AT_A_STOP);
            }
        } catch (SourceException | AdviceException | InterruptedException e) {
            LOG.warn("OpenSM's engine takes over in one step. {}", e.getMessage());
        }
    }

    /** One end of each link that an operator wants free of routes. Any thread may ask. */
    public Set<PortId> drained() throws IOException {
        return drains.ports();
    }

    private boolean refusesAFile() {
        return status.state() == GuardState.REFUSED && status.advice() == null;
    }

    private Situation situation() throws IOException {
        return new Situation(
                loader.watch().view(),
                drains.ports(),
                loader.watch().suppressedLinks(),
                order.serial(),
                loader.installed() != null);
    }

    /** Returns whether nothing is left to do until the situation changes. */
    private boolean reconcile(Situation now) throws SourceException, IOException, InterruptedException {
        SubnetWatch.View view = now.view();
        Topology live = view.topology();
        obey(live);
        if (view.misfit() != null) {
            handBack();
            report(GuardState.FAILED, view.misfit());
            return true;
        }
        if (view.failure() != null) {
            // The next reading may work. If none does, the watchdog acts.
            report(GuardState.FAILED, view.failure());
            return true;
        }
        if (loader.wasTakenAway()) {
            handBack();
            retryLater(
                    GuardState.HANDED_BACK,
                    "The tables could not be checked or mended in time, so OpenSM's engine routes.");
        }
        boolean urgent = loader.isWrongFor(live);
        if (!urgent && (!view.quiet() || System.nanoTime() - restEndNanos < 0)) {
            return false;
        }
        Set<PortId> avoided = new LinkedHashSet<>(now.drained());
        if (advice == null && avoided.stream().allMatch(port -> live.link(port) == Topology.ABSENT)) {
            if (now.installed() && !urgent) {
                giveBack(live, Integer.MAX_VALUE);
            }
            handBack();
            engineRoutes = null;
            retryPause = FIRST_RETRY;
            report(GuardState.IDLE, "OpenSM's own engine routes the fabric.");
            return true;
        }
        avoided.addAll(now.suppressed());
        return steer(view, DrainedLinks.without(live, avoided), urgent);
    }

    /** Takes up the latest order. Tables that cannot be used leave the earlier ones as they are. */
    private void obey(Topology live) {
        if (obeyed.serial() == order.serial()) {
            return;
        }
        obeyed = order;
        AdvisedTables tables = obeyed.tables();
        Goal goal = tables == null ? null : new Goal(new PortRoutes(live, tables.tables()));
        restEndNanos = System.nanoTime();
        report(GuardState.LOADING, tables == null ? "Going back to OpenSM's own routes." : "Checking the tables.");
        if (tables != null && goal != null) {
            // A server's tables were safe when they were approved, so what has broken since is for the guard to mend.
            Optional<String> fault = goal.isOfAnotherFabric()
                    ? Optional.of("The tables are of another fabric: this one has none of their switches.")
                    : tables.number() == null ? goal.fault() : Optional.empty();
            if (fault.isPresent()) {
                report(GuardState.REFUSED, fault.get());
                return;
            }
        }
        advice = goal;
        adviceWasLoaded = false;
    }

    private boolean steer(SubnetWatch.View view, Topology usable, boolean urgent)
            throws SourceException, IOException, InterruptedException {
        Topology live = view.topology();
        PortRoutes installed = loader.installed();
        // OpenSM reloads the file in every sweep, so in a hurry the file tells what the switches hold.
        PortRoutes held = urgent && confirmed && installed != null ? installed.on(live) : read(live);
        // Tables that were read during a sweep, as when a host has just left, are not those of these cables.
        if (!urgent
                && confirmed
                && installed != null
                && !installed.on(live).equals(held)
                && !loader.watch().confirms(view)) {
            return false;
        }
        if (engineRoutes == null) {
            engineRoutes = new Goal(held);
        }
        Goal goal = Objects.requireNonNullElse(advice, engineRoutes);
        LoadPlan plan = LoadPlan.from(held, goal.fittedTo(usable));
        boolean stuck = !plan.reachesGoal() && plan.last().equals(held);
        if (stuck && advice != null && !adviceWasLoaded) {
            report(
                    GuardState.REFUSED,
                    "No way was found from the tables in force to these without a risk of deadlock.");
            if (installed == null) {
                return true;
            }
        } else if (stuck && installed == null) {
            report(GuardState.HANDED_BACK, "No safe way leads back from the routes of OpenSM's engine.");
            return true;
        }
        boolean inPlace = installed != null
                && plan.stages().equals(List.of(held))
                && installed.on(live).equals(held);
        if (inPlace) {
            confirmed = true;
        } else {
            Loader.Outcome outcome = load(plan, urgent);
            if (outcome != Loader.Outcome.HELD) {
                return outcome == Loader.Outcome.NOT_MASTER;
            }
        }
        retryPause = FIRST_RETRY;
        restEndNanos = System.nanoTime() + loader.restAfterReading().toNanos();
        adviceWasLoaded |= plan.reachesGoal();
        if (plan.reachesGoal() || stuck) {
            describe(goal, plan.last(), live, usable);
        }
        return plan.reachesGoal() || stuck;
    }

    private PortRoutes read(Topology live) throws SourceException, InterruptedException {
        ForwardingTables held = loader.read(live);
        PortRoutes installed = loader.installed();
        PortRoutes expected = installed == null ? null : installed.on(live);
        return expected != null && expected.differences(held) == 0 ? expected : new PortRoutes(live, held).on(live);
    }

    /** Stops at the first stage that the switches do not come to hold. */
    private Loader.Outcome load(LoadPlan plan, boolean urgent) throws IOException, InterruptedException {
        int count = plan.stages().size();
        for (int stage = 0; stage < count; stage++) {
            if (status.state() != GuardState.STANDBY) {
                report(
                        GuardState.LOADING,
                        (urgent ? "The fabric has changed. Mending routes" : "Loading tables")
                                + (count == 1 ? "." : ", stage " + (stage + 1) + " of " + count + "."));
            }
            confirmed = false;
            Loader.Outcome outcome = loader.load(plan.stages().get(stage));
            confirmed = outcome == Loader.Outcome.HELD;
            switch (outcome) {
                case HELD, OVERTAKEN -> {}
                case NOT_MASTER ->
                    report(
                            GuardState.STANDBY,
                            "No OpenSM on this host is the master. The tables are ready for a takeover.");
                case IGNORED -> {
                    handBack();
                    retryLater(
                            GuardState.FAILED,
                            "The master swept, but the switches do not hold the tables. If it runs on this host, see"
                                    + " that it was restarted with these settings, and may read " + file.linkTarget()
                                    + ".");
                }
            }
            if (!confirmed) {
                return outcome;
            }
        }
        return Loader.Outcome.HELD;
    }

    /** Some engines keep a route that they find, so only loading their old tables really undoes the advice. */
    private void giveBack(Topology live, int mostStages) throws SourceException, IOException, InterruptedException {
        Goal before = engineRoutes;
        if (before != null && confirmed && before.fault().isEmpty()) {
            LoadPlan plan = LoadPlan.from(read(live), before.fittedTo(live));
            if (plan.reachesGoal() && plan.stages().size() <= mostStages) {
                load(plan, false);
            }
        }
    }

    private void handBack() throws IOException {
        confirmed = false;
        loader.handBack();
    }

    private void describe(Goal goal, PortRoutes held, Topology live, Topology usable) {
        long moved = goal.departures(held);
        List<String> avoided = live.cables().stream()
                .filter(cable -> usable.link(cable.a()) == Topology.ABSENT && !held.cross(cable.a()))
                .map(cable -> Wording.link(live, live.link(cable.a())))
                .toList();
        String around = avoided.isEmpty() ? "" : " No route crosses " + Names.some(avoided, NAMED) + ".";
        if (advice == null) {
            report(GuardState.IDLE, "The switches hold the routes of OpenSM's engine, but for drained links." + around);
        } else if (moved == 0) {
            report(GuardState.HOLDING, "The switches hold the advised tables." + around);
        } else {
            report(
                    GuardState.REPAIRED,
                    "The switches hold the advised tables, with " + moved + (moved == 1 ? " entry" : " entries")
                            + " changed to fit the cables." + around);
        }
    }

    private void retryLater(GuardState state, String detail) {
        report(state, detail);
        rest();
    }

    private void rest() {
        restEndNanos = System.nanoTime() + retryPause.toNanos();
        retryPause = retryPause.compareTo(LAST_RETRY) < 0 ? retryPause.multipliedBy(2) : retryPause;
    }

    private void report(GuardState state, String detail) {
        AdvisedTables tables = obeyed.tables();
        GuardStatus now = new GuardStatus(tables == null ? null : tables.number(), state, detail);
        boolean refused = status.state() == GuardState.REFUSED && Objects.equals(status.advice(), now.advice());
        if (!now.equals(status) && !refused) {
            status = now;
            listener.accept(now);
        }
    }
}
