package weir.formats.draft;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.topology.Topology;
import weir.formats.PortCounters;

/** Keeps the newest value of each register of each port, whatever the order in which they come. */
final class LatestCounters {
    private static final Comparator<PortCounters> ORDER = Comparator.comparing(
                    PortCounters::guid, Comparator.nullsLast(Comparator.<Guid>naturalOrder()))
            .thenComparing(PortCounters::lid, Comparator.nullsLast(Comparator.<Lid>naturalOrder()))
            .thenComparingInt(PortCounters::port);

    private final Topology topology;
    private final PortFinder finder;
    private final Map<PortAddress, Newest> ports = new HashMap<>();

    LatestCounters(Topology topology) {
        this.topology = topology;
        this.finder = new PortFinder(topology);
    }

    void add(Timeline.Entry entry) {
        Pass pass = entry.pass();
        for (int row = 0; row < pass.rows(); row++) {
            PortAddress address = pass.address(row);
            Guid guid = address.guid() != null ? address.guid() : pass.log.namedGuid();
            Newest port = ports.computeIfAbsent(
                    finder.find(address, pass.log.namedGuid())
                            .map(PortAddress::new)
                            .orElseGet(
                                    () -> new PortAddress(guid, guid == null ? address.lid() : null, address.port())),
                    key -> new Newest());
            port.lid = address.lid() != null ? address.lid() : port.lid;
            pass.forEachValue(row, (register, value) -> port.offer(register, value, entry.nanos()));
        }
    }

    void add(Readings readings) {
        for (int row = 0; row < readings.size(); row++) {
            Newest port = ports.computeIfAbsent(new PortAddress(readings.portId(row)), key -> new Newest());
            for (Register register : readings.registers()) {
                if (readings.has(row, register)) {
                    port.offer(
                            register,
                            readings.value(row, register),
                            readings.time(row).wallNanos());
                }
            }
        }
    }

    List<PortCounters> list() {
        return ports.entrySet().stream()
                .map(port -> counters(port.getKey(), port.getValue()))
                .sorted(ORDER)
                .toList();
    }

    private PortCounters counters(PortAddress address, Newest port) {
        Map<Register, Long> values = new LinkedHashMap<>();
        port.values.forEach(values::put);
        Lid lid = port.lid != null
                ? port.lid
                : Optional.ofNullable(address.guid())
                        .flatMap(topology::node)
                        .flatMap(node -> node.lid(address.port()))
                        .orElse(null);
        return new PortCounters(address.guid(), lid, address.port(), Collections.unmodifiableMap(values));
    }

    private static final class Newest {
        private final PortValues values = new PortValues();
        private final long[] nanos = new long[Register.CODE_LIMIT];
        private @Nullable Lid lid;

        void offer(Register register, long value, long at) {
            if (!values.has(register) || at >= nanos[register.code()]) {
                values.put(register, value);
                nanos[register.code()] = at;
            }
        }
    }
}
