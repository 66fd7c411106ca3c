package weir.analytics.cables;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableEvent.Step;
import weir.analytics.frame.Frame;
import weir.analytics.health.CableEnd;
import weir.analytics.health.CableEnds;
import weir.analytics.health.CableMark;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthSettings;
import weir.analytics.report.FabricSettings;
import weir.fabric.PortId;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/**
 * The records of one fabric's cables. A cable gets one when the first thing happens to it. A sweep costs time for the
 * faults and the open records, and a pass over the readings while a check runs. Any thread may call it.
 */
public final class CableBook {
    private final Consumer<CableRecord> onChange;
    private final Map<PortId, CableRecord> records = new TreeMap<>();
    private final Map<PortId, PortId> byPeer = new HashMap<>();
    private final Set<PortId> open = new HashSet<>();

    /** The last serial number seen at each port, also where the cable has no record. */
    private final Map<PortId, String> serials = new HashMap<>();

    private @Nullable List<CableMark> marks;
    private @Nullable Described described;

    /** What the ends of the records were last brought up to date with. */
    private record Described(Topology topology, FabricSettings settings, CableEnds ends, Diagnostics diagnostics) {}

    /** @param onChange hears of each record that is new or has changed, and must not block */
    public CableBook(Collection<CableRecord> stored, Consumer<CableRecord> onChange) {
        this.onChange = onChange;
        for (CableRecord record : stored) {
            index(record);
            Stream.of(record.end(), record.peer())
                    .filter(end -> end.serial() != null)
                    .forEach(end -> serials.put(end.port(), end.serial()));
        }
    }

    /** In the order of their ends. */
    public synchronized List<CableRecord> all() {
        return List.copyOf(records.values());
    }

    /** By either end. */
    public synchronized Optional<CableRecord> at(PortId port) {
        return Optional.ofNullable(records.get(records.containsKey(port) ? port : byPeer.getOrDefault(port, port)));
    }

    /** The book's record of that cable, or the given one if it has none. */
    public synchronized CableRecord latest(CableRecord cable) {
        return at(cable.end().port()).or(() -> at(cable.peer().port())).orElse(cable);
    }

    /** For the health checks. Those of one cable come oldest first. */
    public synchronized List<CableMark> marks() {
        if (marks == null) {
            marks = records.values().stream()
                    .flatMap(record -> record.marks().stream())
                    .toList();
        }
        return marks;
    }

    public synchronized CableRecord add(CableRecord cable, CableEvent event) {
        marks = null;
        return put(latest(cable).with(event));
    }

    /** Takes all the ports that one guard keeps free of routes. */
    public synchronized void drain(String guard, Set<PortId> ports, long nanos) {
        for (CableRecord record : all()) {
            if (guard.equals(record.drainedBy()) && ports.stream().noneMatch(record::touches)) {
                add(record, new CableEvent(Step.UNDRAINED, nanos, guard, "", null, null));
            }
        }
        for (PortId port : ports) {
            at(port).or(() -> blankAt(port))
                    .filter(record -> record.drainedBy() == null)
                    .ifPresent(record -> add(record, new CableEvent(Step.DRAINED, nanos, guard, "", null, null)));
        }
    }

    /**
     * Takes the next sweep, or the last one again.
     *
     * @param frame that it ends, if any
     * @param faults all that hold at it
     */
    public synchronized void accept(Sweep sweep, @Nullable Frame frame, List<Fault> faults, FabricSettings settings) {
        long now = sweep.slot().startNanos();
        describe(sweep.state(), settings, now);
        Map<PortId, List<Fault>> blamed = new HashMap<>();
        for (Fault fault : faults) {
            if (fault.blamesCable()) {
                CableRecord record = latest(CableRecord.blank(fault.end(), Objects.requireNonNull(fault.peer())));
                blamed.computeIfAbsent(record.end().port(), end -> new ArrayList<>())
                        .add(fault);
                if (isNews(fault, record)) {
                    add(record, CableEvent.seen(Step.SUSPECT, now, "", fault));
                }
            }
        }
        List<CableRecord> checked = new ArrayList<>();
        for (CableRecord record :
                open.stream().map(records::get).filter(Objects::nonNull).toList()) {
            if (record.check() != null) {
                checked.add(record);
            } else if (record.state() == CableState.SUSPECT
                    && !blamed.containsKey(record.end().port())
                    // A cable that has just been pulled has no fault, and is not sound for that.
                    && (sweep.state().topology().link(record.end().port()) != Topology.ABSENT
                            || faults.stream().noneMatch(fault -> record.touches(fault.port())))) {
                add(record, CableEvent.seen(Step.CLEARED, now, "Its faults have ended.", null));
            }
        }
        Map<PortId, Map<Integer, Long>> values = valuesAt(checked, sweep.readings());
        for (CableRecord record : checked) {
            List<Fault> own = blamed.getOrDefault(record.end().port(), List.of());
            check(record, sight(record, sweep, frame, values, own), settings.health());
        }
    }

    /** Whether the history lacks this trouble, or has it as less severe. Under check, the check has the word. */
    private static boolean isNews(Fault fault, CableRecord record) {
        CableState state = record.state();
        return !state.isOpen()
                || (state != CableState.REPAIRED
                        && record.lastFault()
                                .filter(last -> last.severity().compareTo(fault.severity()) >= 0)
                                .isEmpty());
    }

    private void check(CableRecord record, CableSight sight, HealthSettings settings) {
        RepairCheck check = Objects.requireNonNull(record.check()).next(sight, settings.maxBitErrorRate());
        switch (check.phase()) {
            case PASSED -> add(record, CableEvent.seen(Step.VERIFIED, sight.nanos(), check.sentence(), null));
            case FAILED -> {
                Fault cause = sight.faults().stream()
                        .filter(fault -> RepairCheck.fails(fault) || fault.kind() == Fault.Kind.DEGRADED)
                        .findFirst()
                        .orElse(null);
                add(
                        record,
                        CableEvent.seen(
                                Step.CHECK_FAILED, sight.nanos(), cause == null ? check.sentence() : "", cause));
            }
            default -> put(record.with(check));
        }
    }

    private static Map<PortId, Map<Integer, Long>> valuesAt(List<CableRecord> cables, Readings readings) {
        Map<PortId, Map<Integer, Long>> values = new HashMap<>();
        cables.forEach(cable -> Stream.of(cable.end(), cable.peer()).forEach(end -> values.put(end.port(), Map.of())));
        for (int row = 0; !cables.isEmpty() && row < readings.size(); row++) {
            if (values.containsKey(readings.portId(row))) {
                values.put(readings.portId(row), EndTally.valuesOf(readings, row));
            }
        }
        return values;
    }

    private static CableSight sight(
            CableRecord record,
            Sweep sweep,
            @Nullable Frame frame,
            Map<PortId, Map<Integer, Long>> values,
            List<Fault> faults) {
        Topology topology = sweep.state().topology();
        PortId far = record.peer().port();
        int link = topology.link(record.end().port());
        // Many sites do not read their hosts, but errors that a host counted must be seen to have stopped there.
        boolean needsFar = record.peer().kind() == NodeKind.SWITCH
                || record.lastFault()
                        .filter(fault -> fault.port().equals(far) && RepairCheck.fails(fault))
                        .isPresent();
        return new CableSight(
                sweep.slot().startNanos(),
                sweep.slot().lengthNanos(),
                link != Topology.ABSENT,
                link == Topology.ABSENT ? Double.NaN : topology.gbps(link),
                frame == null ? Double.NaN : busierDirection(frame, record.end().port()),
                new CableSight.Side(true, values.getOrDefault(record.end().port(), Map.of())),
                new CableSight.Side(needsFar, values.getOrDefault(far, Map.of())),
                faults);
    }

    private static double busierDirection(Frame frame, PortId port) {
        int link = frame.topology().link(port);
        return link == Topology.ABSENT
                ? Double.NaN
                : Stream.of(link, frame.topology().reverse(link))
                        .filter(frame.utilization()::isKnown)
                        .mapToDouble(frame.utilization()::get)
                        .max()
                        .orElse(Double.NaN);
    }

    /** Keeps names, racks, serial numbers and far ends current. */
    private void describe(FabricState state, FabricSettings settings, long nanos) {
        Described before = described;
        boolean sameCables = before != null
                && before.topology().equals(state.topology())
                && before.settings().equals(settings);
        if (before != null && sameCables && before.diagnostics().equals(state.diagnostics())) {
            return;
        }
        CableEnds ends =
                before != null && sameCables ? before.ends() : new CableEnds(state.topology(), settings.health());
        described = new Described(state.topology(), settings, ends, state.diagnostics());
        state.diagnostics().byPort().forEach((port, found) -> noteSerial(port, found.serial(), nanos));
        for (CableRecord record : all()) {
            PortId port = record.end().port();
            ends.opposite(port, state.diagnostics())
                    .map(far -> record.between(withSerial(ends.at(port, state.diagnostics())), withSerial(far)))
                    .filter(current -> !current.equals(record))
                    .ifPresent(this::put);
        }
    }

    private void noteSerial(PortId port, @Nullable String serial, long nanos) {
        String before = serial == null ? null : serials.put(port, serial);
        if (before == null || before.equals(serial)) {
            return;
        }
        String change = "Serial " + serial + " is in place of " + before + ".";
        // Both ends of a passive cable show the same number, and that is one replacement.
        at(port).or(() -> blankAt(port))
                .filter(record -> record.history().isEmpty()
                        || !record.history()
                                .get(record.history().size() - 1)
                                .comment()
                                .equals(change))
                .ifPresent(record -> add(record, CableEvent.seen(Step.REPLACED, nanos, change, null)));
    }

    private CableEnd withSerial(CableEnd end) {
        return new CableEnd(end.port(), end.kind(), end.name(), end.label(), end.location(), serials.get(end.port()));
    }

    private Optional<CableRecord> blankAt(PortId port) {
        Described now = described;
        return now == null
                ? Optional.empty()
                : now.ends()
                        .opposite(port, now.diagnostics())
                        .map(far -> CableRecord.blank(now.ends().at(port, now.diagnostics()), far));
    }

    private CableRecord put(CableRecord record) {
        index(record);
        onChange.accept(record);
        return record;
    }

    private void index(CableRecord record) {
        PortId end = record.end().port();
        CableRecord before = records.put(end, record);
        if (before != null && !before.peer().port().equals(record.peer().port())) {
            byPeer.remove(before.peer().port(), end);
            marks = null;
        }
        byPeer.put(record.peer().port(), end);
        if (record.state().isOpen()) {
            open.add(end);
        } else {
            open.remove(end);
        }
    }
}
