package weir.monitor.live;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.sweep.TableLoader;
import weir.monitor.FabricStatus;
import weir.monitor.advice.AdviceStanding;
import weir.monitor.advice.Advisories;
import weir.monitor.history.FaultHistory;
import weir.monitor.history.History;
import weir.monitor.history.StoredSweeps;
import weir.monitor.history.Totals;
import weir.monitor.settings.SettingsRegistry;
import weir.simulator.demo.DemoSource;
import weir.store.Store;

/** The demo fabric, swept by hand through the monitor's own analysis. */
public final class DrivenDemo {
    public static final FabricId ID = new FabricId("hall");
    private static final long STEP = 2 * Nanos.PER_SECOND;

    private final Source demo;
    private volatile long nanos = 1_700_000_000 * Nanos.PER_SECOND;
    private UnaryOperator<FabricState> alteration = UnaryOperator.identity();
    private RoutingMode mode = RoutingMode.STATIC;
    private String source = "demo";
    private FabricWatch watch;
    private FabricStatus status;

    public DrivenDemo() {
        this(new DemoSource(1));
    }

    /** Another simulated fabric in the demo's place. */
    public DrivenDemo(Source simulated) {
        demo = simulated;
    }

    /** As after a start of Weir: nothing is remembered of earlier sweeps. */
    public void watch(Store store, Consumer<FabricStatus> onStatus) {
        SettingsRegistry settings = new SettingsRegistry(store, FabricSettings.NONE);
        History history = new History(store, new StoredSweeps(store), settings::of);
        FaultHistory faults = new FaultHistory(store, history);
        Totals totals = new Totals(store, settings::of);
        // Nothing of these sweeps is stored.
        faults.close();
        totals.close();
        FabricWatch.Sources sources = new FabricWatch.Sources(settings, history, faults, totals);
        watch = new FabricWatch(
                ID, sources, Runnable::run, Runnable::run, () -> new RestingExecutor(Runnable::run), next -> {
                    status = next;
                    onStatus.accept(next);
                });
    }

    /** Plays the operator. */
    public void apply(ForwardingTables tables) {
        tableLoader().load(tables);
    }

    public TableLoader tableLoader() {
        return demo.tableLoader().orElseThrow();
    }

    /** From now on the collector reports this state, for what the model cannot play, such as a lost cable. */
    public void report(UnaryOperator<FabricState> altered) {
        alteration = altered;
    }

    public void route(RoutingMode reported) {
        mode = reported;
    }

    public void comeFrom(String reported) {
        source = reported;
    }

    /** The start of the next sweep. */
    public Instant now() {
        return Nanos.toInstant(nanos);
    }

    public FabricStatus sweep(int times) {
        for (int i = 0; i < times; i++) {
            Slot slot = new Slot(nanos, STEP);
            nanos = slot.endNanos();
            Sweep sweep = read(slot);
            Origin origin = new Origin("c", source, Provenance.SIMULATED);
            watch.accept(
                    new Sweep(slot, alteration.apply(sweep.state()), sweep.readings(), List.of()),
                    List.of(new Message.SweepEnd(ID, origin, slot, 1, 1, 1, mode, Map.of(), List.of(), false)));
        }
        return status;
    }

    /** Asks for advice after so many more sweeps. */
    public AdviceStanding ask(Advisories advisories, int sweeps, int maxChanges) {
        return advisories.ask(sweep(sweeps), status.report(), maxChanges);
    }

    private Sweep read(Slot slot) {
        try {
            return demo.sweep(slot, () -> ReadTime.wall(slot.startNanos()));
        } catch (SourceException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
