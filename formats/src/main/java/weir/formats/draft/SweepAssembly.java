package weir.formats.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.counters.WaitUnit;
import weir.fabric.management.Management;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.input.WarningLog;

/**
 * Joins passes into sweeps. Passes belong together until one reads a register of a port again. The new sweep then
 * starts at the longest pause between the two readings, so a switch that missed one sweep does not land in it late.
 */
final class SweepAssembly {
    /** Stands for a register that every report of errors reads, whatever it lists. */
    private static final int REPORTED = Register.CODE_LIMIT;

    private final FabricState state;
    private final WarningLog problems;
    private final PortFinder finder;
    private final Map<Guid, Integer> chipTicks = new HashMap<>();
    private final Set<PortAddress> missing;
    private final Map<Set<Cable>, FabricState> byChangedCables = new HashMap<>();

    /** @param outside ports that the topology may lack without a warning */
    SweepAssembly(FabricState state, Map<PortAddress, Integer> ticks, Set<PortAddress> outside, WarningLog problems) {
        this.missing = new HashSet<>(outside);
        this.state = state;
        this.problems = problems;
        this.finder = new PortFinder(state.topology());
        ticks.forEach(
                (address, tick) -> finder.find(address, null).ifPresent(port -> chipTicks.put(port.guid(), tick)));
    }

    List<Sweep> assemble(List<Timeline.Entry> timeline, Room room) {
        List<Long> starts = new ArrayList<>();
        List<Readings> readings = new ArrayList<>();
        List<FabricState> states = new ArrayList<>();
        UnlistedCounters unlisted = new UnlistedCounters(state.topology(), finder, timeline);
        for (int from = 0; from < timeline.size(); ) {
            if (Thread.currentThread().isInterrupted()) {
                throw new UnusableInputException("Reading was stopped.");
            }
            int to = endOfSweep(timeline, from, unlisted);
            Readings joined = join(timeline.subList(from, to), unlisted, room);
            Timeline.Entry first = timeline.get(from);
            if (joined.size() > 0) {
                if (!starts.isEmpty() && starts.get(starts.size() - 1) == first.nanos()) {
                    problems.add(
                            first.pass().log.file.name(),
                            first.pass().line(0),
                            "this sweep has the same time as the one before, so they give no rates; "
                                    + "put each sweep's time in its file's name, or on a line above it");
                }
                room.take(Room.Item.SWEEP);
                starts.add(first.nanos());
                readings.add(joined);
                states.add(withManagers(stateDuring(timeline.subList(from, to), room), timeline.subList(from, to)));
            }
            from = to;
        }
        return IntStream.range(0, starts.size())
                .mapToObj(i -> new Sweep(slot(starts, i), states.get(i), readings.get(i), List.of()))
                .toList();
    }

    /** Where counters come with their port's state, each sweep has the cables that were active at its time. */
    private FabricState stateDuring(List<Timeline.Entry> entries, Room room) {
        Map<PortId, LinkState> ports = new HashMap<>();
        for (Timeline.Entry entry : entries) {
            Pass pass = entry.pass();
            for (int row = 0; row < pass.rows(); row++) {
                LinkState given = pass.state(row);
                if (given != null) {
                    finder.find(pass.address(row), pass.log.namedGuid()).ifPresent(port -> ports.put(port, given));
                }
            }
        }
        Topology topology = state.topology();
        Set<Cable> changed = (ports.isEmpty() ? Stream.<Cable>empty() : topology.allCables())
                .filter(cable -> cable.inStateOf(ports).state() != cable.state())
                .map(cable -> cable.inStateOf(ports))
                .collect(Collectors.toSet());
        return changed.isEmpty()
                ? state
                : byChangedCables.computeIfAbsent(changed, first -> {
                    room.take(Room.Item.PORT, topology.cables().size() + (long) topology.nodeCount());
                    return state.with(new Topology(
                            topology.nodes(),
                            topology.allCables()
                                    .map(cable -> cable.inStateOf(ports))
                                    .toList()));
                });
    }

    private static FabricState withManagers(FabricState state, List<Timeline.Entry> entries) {
        return entries.stream()
                .map(entry -> entry.pass().log.management)
                .filter(Management::complete)
                .findFirst()
                .map(state::with)
                .orElse(state);
    }

    /** A slot lasts until the next one. The last is as long as the one before it. */
    private static Slot slot(List<Long> starts, int index) {
        int later = Math.min(index + 1, starts.size() - 1);
        long length = later == 0 ? Nanos.PER_SECOND : starts.get(later) - starts.get(later - 1);
        return new Slot(starts.get(index), Math.max(1, length));
    }

    private int endOfSweep(List<Timeline.Entry> timeline, int from, UnlistedCounters unlisted) {
        record Read(int index, BitSet registers) {}
        Map<PortId, List<Read>> seen = new HashMap<>();
        for (int index = from; index < timeline.size(); index++) {
            Pass pass = timeline.get(index).pass();
            Map<PortId, BitSet> ports = finder.registersByPort(pass);
            unlisted.checked(pass)
                    .forEach(port ->
                            ports.computeIfAbsent(port, first -> new BitSet()).set(REPORTED));
            for (Map.Entry<PortId, BitSet> port : ports.entrySet()) {
                BitSet registers = port.getValue();
                List<Read> reads = seen.computeIfAbsent(port.getKey(), first -> new ArrayList<>(2));
                for (Read read : reads) {
                    if (read.registers().intersects(registers)) {
                        return afterLongestPause(timeline, read.index(), index);
                    }
                }
                reads.add(new Read(index, registers));
            }
        }
        return timeline.size();
    }

    private static int afterLongestPause(List<Timeline.Entry> timeline, int first, int repeat) {
        int best = repeat;
        for (int index = repeat - 1; index > first; index--) {
            if (pauseBefore(timeline, index) > pauseBefore(timeline, best)) {
                best = index;
            }
        }
        return best;
    }

    private static long pauseBefore(List<Timeline.Entry> timeline, int index) {
        return timeline.get(index).nanos() - timeline.get(index - 1).nanos();
    }

    /** A port has one time in a sweep. Where several passes read it, that is the time of its 64-bit data counter. */
    private Readings join(List<Timeline.Entry> entries, UnlistedCounters unlisted, Room room) {
        Readings.Builder readings = new Readings.Builder(entries.get(0).pass().rows());
        Map<PortId, Integer> rows = new HashMap<>();
        for (boolean withData : new boolean[] {true, false}) {
            for (Timeline.Entry entry : entries) {
                Pass pass = entry.pass();
                ReadTime time = ReadTime.wall(entry.nanos());
                for (int row = 0; row < pass.rows(); row++) {
                    if (pass.registers(row).get(Counter.XMIT_DATA.extended().code()) != withData) {
                        continue;
                    }
                    PortId port = findOrWarn(pass, row);
                    if (port != null) {
                        int target = rows.computeIfAbsent(port, first -> readings.add(first, time));
                        readings.waitBytes(target, waitBytes(port));
                        pass.forEachValue(row, (register, value) -> readings.set(target, register, value));
                    }
                }
            }
        }
        if (entries.stream().anyMatch(entry -> entry.pass().summary != null)) {
            Map<PortId, BitSet> read = new HashMap<>();
            entries.forEach(entry -> finder.registersByPort(entry.pass())
                    .forEach((port, registers) ->
                            read.computeIfAbsent(port, first -> new BitSet()).or(registers)));
            for (Timeline.Entry entry : entries) {
                ErrorReport.Summary summary =
                        Objects.requireNonNullElse(entry.pass().summary, ErrorReport.Summary.NONE);
                ReadTime time = ReadTime.wall(entry.nanos());
                for (PortId port : unlisted.checked(entry.pass())) {
                    unlisted.forEach(summary, port, read.getOrDefault(port, new BitSet()), (register, value) -> {
                        room.take(Room.Item.VALUE);
                        int row = rows.computeIfAbsent(port, first -> readings.add(first, time));
                        readings.waitBytes(row, waitBytes(port)).set(row, register, value);
                    });
                }
            }
        }
        return readings.build();
    }

    private @Nullable PortId findOrWarn(Pass pass, int row) {
        PortAddress address = pass.address(row);
        PortId port = finder.find(address, pass.log.namedGuid()).orElse(null);
        if (port == null && missing.add(address)) {
            String cause = finder.isAmbiguous(address) ? " could be on several nodes of" : " is not in";
            problems.add(
                    pass.log.file.name(), pass.line(row), address + cause + " the topology; its counters are left out");
        }
        return port;
    }

    private int waitBytes(PortId port) {
        int link = state.topology().link(port);
        int lanes = link == Topology.ABSENT ? 0 : state.topology().rate(link).lanes();
        return WaitUnit.ofTick(chipTicks.getOrDefault(port.guid(), 0), lanes);
    }
}
