package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.analytics.Wording;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.management.Management;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

/** A fabric whose counters and cables a test changes by hand, swept every ten seconds into a watch. */
final class Bench {
    static final Register SYMBOLS = Counter.SYMBOL_ERRORS.basic();
    static final Register DOWNS = Counter.LINK_DOWNED.basic();
    static final Register DISCARDS = Counter.XMIT_DISCARDS.basic();
    private static final Register DATA = Counter.XMIT_DATA.extended();
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long INTERVAL = 10 * Nanos.PER_SECOND;

    final TestFabric fabric;
    final Topology whole;
    HealthWatch watch;
    final Set<Guid> silent = new HashSet<>();
    Topology topology;
    Diagnostics diagnostics = Diagnostics.NONE;
    Management management = Management.UNKNOWN;
    boolean readsErrors = true;
    long wallNanos = 1_800_000_000L * Nanos.PER_SECOND;
    private final List<CableMark> marks = new ArrayList<>();
    private final Map<PortId, Map<Register, Long>> values = new HashMap<>();

    /** Three spines, and four leaves with hosts on ports 1 to 3 and spines on ports 4 to 6. */
    Bench() {
        this(TestFabric.tree(3, 4, 3), HealthSettings.DEFAULT);
    }

    Bench(TestFabric fabric, HealthSettings settings) {
        this(fabric, fabric.topology(), settings);
    }

    /** For a fabric whose ports are not looked up by name. */
    Bench(Topology whole) {
        this(new TestFabric(), whole, HealthSettings.DEFAULT);
    }

    private Bench(TestFabric fabric, Topology whole, HealthSettings settings) {
        this.fabric = fabric;
        this.whole = whole;
        topology = whole;
        watch = new HealthWatch(settings, List.of(), () -> marks);
    }

    PortId port(String node, int number) {
        return fabric.port(node, number);
    }

    PortId peer(PortId port) {
        return whole.portId(whole.reverse(whole.link(port)));
    }

    List<PortId> ports(Guid node) {
        return whole.links(whole.indexOf(node)).mapToObj(whole::portId).toList();
    }

    private Map<Register, Long> of(PortId port) {
        return values.computeIfAbsent(port, key -> new HashMap<>(Map.of(SYMBOLS, 0L, DOWNS, 0L, DISCARDS, 0L)));
    }

    Bench add(PortId port, Register register, long count) {
        of(port).merge(register, count, Long::sum);
        return this;
    }

    Bench flap(PortId port) {
        return add(port, DOWNS, 1).add(peer(port), DOWNS, 1);
    }

    Bench mark(PortId port, CableMark.Work work) {
        marks.add(new CableMark(port, peer(port), wallNanos, work));
        return this;
    }

    Bench clear(Guid node) {
        ports(node).forEach(values::remove);
        return this;
    }

    /** Drops these cables from the topology, and the nodes that are left without any. */
    Bench unplug(Collection<PortId> ports) {
        return recable(ports, List.of());
    }

    Bench recable(Collection<PortId> ports, List<Cable> added) {
        List<Cable> cables = new ArrayList<>(added);
        whole.cables().stream()
                .filter(cable -> !ports.contains(cable.a()) && !ports.contains(cable.b()))
                .forEach(cables::add);
        Set<Guid> cabled = cables.stream()
                .flatMap(cable -> Stream.of(cable.a().guid(), cable.b().guid()))
                .collect(Collectors.toSet());
        topology = new Topology(
                whole.nodes().stream()
                        .filter(node -> cabled.contains(node.guid()))
                        .toList(),
                cables);
        return this;
    }

    Bench slow(PortId port, String rate) {
        return recable(List.of(port), List.of(new Cable(port, peer(port), LinkRate.parse(rate))));
    }

    /** The neighbours see two downs and some errors, and the node comes back with empty counters. */
    void restart(Guid node, int sweepsAway) {
        ports(node).forEach(port -> add(peer(port), DOWNS, 1).add(peer(port), SYMBOLS, 700));
        boolean wasRead = silent.add(node);
        sweep(sweepsAway);
        ports(node).forEach(port -> add(peer(port), DOWNS, 1).add(peer(port), DISCARDS, 900));
        if (wasRead) {
            silent.remove(node);
        }
        topology = whole;
        clear(node).sweep(1);
    }

    Bench sweep(int times) {
        for (int sweep = 0; sweep < times; sweep++) {
            wallNanos += INTERVAL;
            Readings.Builder readings = new Readings.Builder();
            for (int link = 0; link < topology.linkCount(); link++) {
                PortId port = topology.portId(link);
                add(port, DATA, 5000);
                if (!silent.contains(port.guid())) {
                    int row = readings.add(port, ReadTime.wall(wallNanos));
                    of(port).forEach((register, value) -> {
                        if (readsErrors || register.equals(DATA)) {
                            readings.set(row, register, value);
                        }
                    });
                }
            }
            watch.accept(new Sweep(
                    new Slot(wallNanos, INTERVAL),
                    FabricState.of(topology).with(diagnostics).with(management),
                    readings.build(),
                    List.of()));
        }
        return this;
    }

    /** Goes on with a watch that has the stored faults, and none of the sweeps before. */
    Bench restartWeir() {
        List<FaultSpan> open = watch.current().stream()
                .map(fault -> new FaultSpan(fault, fault.firstNanos(), wallNanos))
                .toList();
        watch = new HealthWatch(HealthSettings.DEFAULT, open, List::of);
        wallNanos -= INTERVAL;
        return sweep(1);
    }

    /** What holds now, as in {@code flapping leaf1/4}. */
    List<String> current() {
        return brief(watch.current());
    }

    List<String> overall() {
        return brief(watch.overall());
    }

    static List<String> brief(List<Fault> faults) {
        faults.forEach(Bench::survivesStorage);
        return faults.stream()
                .map(fault -> Wording.word(fault.kind()) + " " + fault.end().name() + "/"
                        + fault.port().port())
                .toList();
    }

    /** Every fault that any test sees comes back the same from JSON. */
    private static void survivesStorage(Fault fault) {
        try {
            assertThat(JSON.readValue(JSON.writeValueAsString(fault), Fault.class))
                    .isEqualTo(fault);
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }
}
