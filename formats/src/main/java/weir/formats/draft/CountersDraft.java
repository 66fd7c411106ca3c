package weir.formats.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.Dating;
import weir.formats.PortCounters;
import weir.formats.Warning;
import weir.formats.input.InputFile;
import weir.formats.input.WarningLog;

/** All counters read, kept under the addresses that their files use until a topology says which ports those are. */
public final class CountersDraft {
    /** What a reading takes besides its registers. */
    private static final int VALUES_IN_ADDRESS = 4;

    private final List<Pass> passes = new ArrayList<>();
    private final List<Sweep> recorded = new ArrayList<>();
    private final List<ModelledRun> runs = new ArrayList<>();
    private final Map<PortAddress, PortAddress> addresses = new HashMap<>();
    private final Map<PortAddress, Integer> ticks = new HashMap<>();
    private final Set<PortAddress> outside = new HashSet<>();
    private final Map<String, PortCounters> apart = new LinkedHashMap<>();
    private final Map<String, Warning> whyApart = new LinkedHashMap<>();
    private Map<PortAddress, BitSet> inLastPass = new HashMap<>();
    private final BitSet registers = new BitSet();
    private long readings;
    private long valuesHeld;
    private int widestRecorded;
    private final Room room;

    CountersDraft(Room room) {
        this.room = room;
    }

    public CounterLog logFor(InputFile file) {
        return new CounterLog(file, this);
    }

    public void add(ModelledRun run) {
        runs.add(run);
    }

    public boolean hasModelledRun() {
        return !runs.isEmpty();
    }

    /** Adds a sweep that is already whole. */
    public void add(Sweep sweep) {
        int ports = sweep.readings().size();
        room.take(Room.Item.SWEEP);
        room.take(Room.Item.VALUE, (long) ports * (sweep.readings().registers().size() + VALUES_IN_ADDRESS));
        room.take(Room.Item.COUNTED_PORT, Math.max(0, ports - widestRecorded));
        widestRecorded = Math.max(widestRecorded, ports);
        recorded.add(sweep);
    }

    /**
     * Adds a port that is listed but is in no sweep: one without an address, or outside the fabric.
     *
     * @param key tells it from other such ports; a later reading replaces an earlier one
     * @param why told to whoever asks for sweeps; null if the port is not missed there
     */
    public void addApart(String key, PortCounters port, @Nullable Warning why) {
        room.takeIf(!apart.containsKey(key), Room.Item.COUNTED_PORT);
        apart.put(key, port);
        if (why != null) {
            whyApart.put(key, why);
        }
    }

    /** Notes a port that may belong to another network, so that it is no fault of a topology to lack it. */
    public void mayBeOutside(PortAddress address) {
        outside.add(address);
    }

    void add(CounterLog log, PortAddress given, int line, OptionalLong nanos, PortValues values) {
        PortAddress address = kept(given, values);
        Pass pass = passes.isEmpty() ? null : passes.get(passes.size() - 1);
        BitSet seen = inLastPass.get(address);
        if (pass == null
                || pass.summary != null
                || !pass.log.equals(log)
                || !pass.statedNanos.equals(nanos)
                || (seen != null && seen.intersects(values.present))) {
            pass = newPass(log, nanos);
        }
        inLastPass.computeIfAbsent(address, first -> new BitSet()).or(values.present);
        pass.add(address, line, values);
    }

    Pass newPass(CounterLog log, OptionalLong nanos) {
        room.take(Room.Item.ROW);
        Pass pass = new Pass(log, nanos);
        passes.add(pass);
        inLastPass = new HashMap<>();
        return pass;
    }

    /** Takes room for a reading, and returns the one copy of its address. */
    PortAddress kept(PortAddress given, PortValues values) {
        takeRoomFor(values);
        return addresses.computeIfAbsent(given, first -> {
            room.take(Room.Item.COUNTED_PORT);
            return first;
        });
    }

    /** A sweep has a column for each register, in which even the ports that lack it take room. */
    private void takeRoomFor(PortValues values) {
        registers.or(values.present);
        long needed = ++readings * (registers.cardinality() + VALUES_IN_ADDRESS);
        room.take(Room.Item.VALUE, needed - valuesHeld);
        valuesHeld = needed;
    }

    void tick(PortAddress address, int tick) {
        room.takeIf(!ticks.containsKey(address), Room.Item.PORT);
        ticks.put(address, tick);
    }

    /** Every sweep, oldest first. A recorded sweep keeps its own state, and takes this topology only if it has none. */
    public List<Sweep> sweeps(FabricState state, Dating dating, WarningLog problems) {
        List<Timeline.Entry> timeline = new Timeline(passes, dating).forSweeps(hasOnlyPasses(), problems);
        List<Sweep> all = new ArrayList<>(new SweepAssembly(state, ticks, outside, problems).assemble(timeline, room));
        recorded.forEach(sweep -> all.add(completed(sweep, state.topology())));
        runs.forEach(run -> all.addAll(run.sweeps(state, problems)));
        whyApart.values().forEach(why -> problems.add(why.file(), why.line(), why.message()));
        all.sort(Comparator.comparingLong(sweep -> sweep.slot().startNanos()));
        return List.copyOf(all);
    }

    /** Whether there are counters, and none has a time. */
    public boolean isUndated(Dating dating) {
        return hasOnlyPasses() && new Timeline(passes, dating).isUndated();
    }

    private boolean hasOnlyPasses() {
        return recorded.isEmpty() && runs.isEmpty();
    }

    private static Sweep completed(Sweep sweep, Topology topology) {
        FabricState own = sweep.state();
        if (own.topology().nodeCount() > 0) {
            return sweep;
        }
        FabricState state = own.with(topology);
        return new Sweep(sweep.slot(), state, sweep.readings(), sweep.problems());
    }

    /** The latest value of each register of each port, by GUID, LID and port. */
    public List<PortCounters> latest(Topology topology, Dating dating) {
        LatestCounters latest = new LatestCounters(topology);
        new Timeline(passes, dating).all().forEach(latest::add);
        recorded.forEach(sweep -> latest.add(sweep.readings()));
        runs.forEach(run ->
                run.sweeps(FabricState.of(topology), new WarningLog()).forEach(sweep -> latest.add(sweep.readings())));
        return Stream.concat(latest.list().stream(), apart.values().stream()).toList();
    }
}
