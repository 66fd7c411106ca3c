package weir.monitor.settings;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.FabricSettings;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.jobs.Hosts;
import weir.fabric.plan.CablingPlan;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.store.SettingsTable;
import weir.store.Store;
import weir.store.StoredJson;

/**
 * The settings in force for each fabric. The first of these that has a setting decides it: the fabric's own, what its
 * collectors or files say, and the server's flags. Any thread may call it, and only a change waits for the database.
 */
public final class SettingsRegistry {
    private final SettingsTable table;
    private final FabricSettings defaults;
    private final Map<FabricId, Layers> fabrics = new ConcurrentHashMap<>();
    private final Cache<Topology, Boolean> planned =
            Caffeine.newBuilder().weakKeys().build();

    /** @param below what holds where the fabric has no setting of its own */
    private record Layers(FabricSettings own, FabricSettings below, FabricSettings inForce) {
        Layers(FabricSettings own, FabricSettings below) {
            this(own, below, own.orElse(below));
        }
    }

    public SettingsRegistry(Store store, FabricSettings defaults) {
        this.defaults = defaults;
        table = new SettingsTable(store);
        table.all()
                .forEach((fabric, own) ->
                        fabrics.put(fabric, new Layers(StoredJson.read(own, FabricSettings.class), defaults)));
    }

    public FabricSettings defaults() {
        return defaults;
    }

    /** The same object for as long as nothing changes. */
    public FabricSettings of(FabricId fabric) {
        Layers layers = fabrics.get(fabric);
        return layers == null ? defaults : layers.inForce();
    }

    public FabricSettings own(FabricId fabric) {
        Layers layers = fabrics.get(fabric);
        return layers == null ? FabricSettings.NONE : layers.own();
    }

    /** Changes the fabric's own settings. */
    public synchronized void change(FabricId fabric, UnaryOperator<FabricSettings> change) {
        FabricSettings own = change.apply(own(fabric));
        table.put(fabric, StoredJson.write(own));
        fabrics.compute(fabric, (id, old) -> new Layers(own, old == null ? defaults : old.below()));
    }

    /** Takes note of what a fabric's newest sweep says of it, and gives the settings in force. */
    public FabricSettings hear(FabricId fabric, List<Message.SweepEnd> ends, FabricState state) {
        FabricSettings below = below(ends, state);
        return fabrics.compute(
                        fabric,
                        (id, old) -> old != null && old.below().equals(below) ? old : new Layers(own(id), below))
                .inForce();
    }

    /** For a fabric that has been deleted. */
    public void forget(FabricId fabric) {
        fabrics.remove(fabric);
    }

    private FabricSettings below(List<Message.SweepEnd> ends, FabricState state) {
        RoutingMode declared = ends.stream()
                .map(Message.SweepEnd::routingMode)
                .filter(mode -> mode != RoutingMode.UNKNOWN)
                .findFirst()
                .orElse(RoutingMode.UNKNOWN);
        boolean simulated = FabricStatus.provenanceOf(ends) == Provenance.SIMULATED;
        boolean recorded = FabricStatus.isRecording(ends);
        FabricSettings usable = defaults;
        if (simulated || ends.stream().anyMatch(Message.SweepEnd::waitUnitDeclared)) {
            usable = usable.withRouting(usable.routingMode(), null);
        }
        // The site's plan is not held against the demo, or the dump of another cluster.
        if ((simulated || recorded) && !describes(usable.plan(), state.topology())) {
            usable = usable.withSheets(usable.hostMap(), null);
        }
        FabricSettings below = FabricSettings.toldBy(declared, state.tables()).orElse(usable);
        return recorded ? below.ofFiles() : below;
    }

    private boolean describes(@Nullable CablingPlan plan, Topology topology) {
        return plan != null
                && Objects.requireNonNull(planned.get(topology, cables -> {
                    PlannedPorts ports = new PlannedPorts(cables, new Hosts(cables, defaults.hostRule()));
                    return plan.cables().stream()
                            .flatMap(cable -> Stream.of(cable.a(), cable.b()))
                            .anyMatch(end -> ports.resolve(end) instanceof PlannedPorts.Found);
                }));
    }
}
