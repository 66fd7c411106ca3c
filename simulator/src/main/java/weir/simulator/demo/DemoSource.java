package weir.simulator.demo;

import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.jobs.JobList;
import weir.fabric.management.Management;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.routing.TableWalk;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.sweep.TableLoader;
import weir.fabric.sweep.Technician;
import weir.simulator.flow.CongestionControl;

/** A simulated cluster of 512 adapters. Each sweep runs the model for the time since the last, and reads its counters. */
public final class DemoSource implements Source {
    private final DemoCluster cluster;
    private final DemoRun run;
    private final DemoOptics optics;
    private final AtomicReference<ForwardingTables> applied;
    private FabricState state;
    private @Nullable ReadTime lastRead;

    /** The seed decides where the jobs and the troubles lie. */
    public DemoSource(long seed) {
        this(seed, CongestionControl.OFF);
    }

    public DemoSource(long seed, CongestionControl control) {
        cluster = DemoCluster.of(seed);
        run = new DemoRun(cluster, seed, control);
        optics = new DemoOptics(cluster.topology(), cluster.fadingPort(), seed);
        applied = new AtomicReference<>(cluster.tables());
        state = new FabricState(cluster.topology(), cluster.tables(), JobList.NONE);
    }

    /** Everything that it breaks within its first ten minutes, or has broken from the start. */
    public List<ScriptedTrouble> script() {
        return cluster.script();
    }

    @Override
    public String name() {
        return "demo";
    }

    @Override
    public Provenance provenance() {
        return Provenance.SIMULATED;
    }

    @Override
    public RoutingMode routingMode() {
        return RoutingMode.STATIC;
    }

    @Override
    public Optional<TableLoader> tableLoader() {
        return Optional.of(tables -> apply(tables.isEmpty() ? cluster.tables() : tables));
    }

    @Override
    public Optional<Technician> technician() {
        return Optional.of(run::mend);
    }

    /**
     * Loads tables into the simulated switches, from any thread. The next sweep reports them, and the traffic that it
     * counts has followed them, so that no interval mixes two sets of tables.
     *
     * @throws IllegalArgumentException if they leave an adapter unable to reach another; the old tables then stay
     */
    public void apply(ForwardingTables tables) {
        new TableWalk(cluster.topology(), tables)
                .undelivered(cluster.topology().switches().leaves())
                .ifPresent(route -> {
                    throw new IllegalArgumentException("no route " + route);
                });
        applied.set(tables);
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) {
        ReadTime now = clock.get();
        ForwardingTables tables = Objects.requireNonNull(applied.get());
        if (!tables.equals(state.tables())) {
            run.model().reroute(tables);
            state = state.with(tables);
        }
        if (lastRead == null) {
            run.beginsAt(Nanos.toInstant(now.wallNanos()).truncatedTo(ChronoUnit.SECONDS));
        } else {
            run.advance(Math.max(0, now.nanosSince(lastRead)));
        }
        lastRead = now;
        JobList jobs = run.list().list();
        if (!jobs.equals(state.jobs())) {
            state = state.with(jobs);
        }
        Management management = run.management(tables);
        if (!management.equals(state.management())) {
            state = state.with(management);
        }

        Diagnostics signals = optics.read(now.wallNanos());
        if (!signals.equals(state.diagnostics())) {
            state = state.with(signals);
        }
        return new Sweep(slot, state, run.model().read(now), List.of());
    }
}
