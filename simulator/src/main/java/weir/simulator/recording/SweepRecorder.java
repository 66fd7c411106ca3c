package weir.simulator.recording;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.simulator.flit.Network;
import weir.simulator.flit.Tap;

/**
 * Turns one run's counters into sweeps of 64-bit port counters, from which the analytics get the simulator's own
 * utilization, stall and TPR impacts. Time 0 is cycle 0. Call {@link #finish} after the run.
 */
public final class SweepRecorder implements Tap {
    public static final Origin ORIGIN = new Origin("simulator", "simulation", Provenance.SIMULATED);

    private static final int WANTED_FRAMES = 100;

    /** Traffic matrices come so seldom that they add about this many values a port to each sweep, at most. */
    private static final int PAIRS_PER_CHANNEL = 4;

    private final Blueprint blueprint;
    private final Network network;
    private final FabricState state;
    private final long periodCycles;
    private final long cyclesPerMatrix;
    private final Consumer<Sweep> sweeps;
    private final Consumer<SwitchTraffic> traffic;
    private final int[] channels;
    private final BitSet isFastestTrunk;
    private @Nullable DestinationCounters destinations;
    private long lastCycle;
    private long reportedCycle;

    /** @param traffic hears of the traffic between routers since it last did, unless there are too many routers */
    public SweepRecorder(
            Blueprint blueprint,
            ForwardingTables tables,
            long periodCycles,
            Consumer<Sweep> sweeps,
            Consumer<SwitchTraffic> traffic) {
        this.blueprint = blueprint;
        this.periodCycles = periodCycles;
        this.sweeps = sweeps;
        this.traffic = traffic;
        network = blueprint.shape().network();
        state = FabricState.of(blueprint.topology()).with(tables);
        long pairs = (long) network.routers() * network.routers();
        cyclesPerMatrix = periodCycles * (1 + pairs / ((long) PAIRS_PER_CHANNEL * network.channels()));
        isFastestTrunk = fastestTrunks(blueprint.topology());
        channels = new int[blueprint.topology().linkCount()];
        Arrays.fill(channels, Topology.ABSENT);
        IntStream.range(0, network.channels()).forEach(channel -> channels[blueprint.link(channel)] = channel);
    }

    /** A round period, 1, 2 or 5 times a power of ten, that cuts a run of this length into about 100 frames. */
    public static long periodFor(long runCycles) {
        double wanted = Math.max(1, (double) runCycles / WANTED_FRAMES);
        long decade = Math.round(Math.pow(10, Math.floor(Math.log10(wanted))));
        return Stream.of(decade, 2 * decade, 5 * decade, 10 * decade)
                .min(Comparator.comparingDouble(period -> Math.abs(Math.log((double) period / wanted))))
                .orElseThrow();
    }

    @Override
    public long periodCycles() {
        return periodCycles;
    }

    @Override
    public void read(long cycle, Counters counters) {
        if (destinations == null && counters.hasImpacts()) {
            destinations = new DestinationCounters(blueprint);
        }
        if (destinations != null) {
            destinations.read(counters);
        }
        lastCycle = cycle;
        if (cycle - reportedCycle >= cyclesPerMatrix) {
            reportTraffic();
        }
        sweeps.accept(new Sweep(slot(cycle, periodCycles), state, readings(cycle, counters), List.of()));
    }

    /** Hands over the traffic that is still unreported. */
    public void finish() {
        reportTraffic();
    }

    private void reportTraffic() {
        if (destinations != null && lastCycle > reportedCycle) {
            traffic.accept(destinations.report(slot(reportedCycle, lastCycle - reportedCycle)));
            reportedCycle = lastCycle;
        }
    }

    private Readings readings(long cycle, Counters counters) {
        Topology topology = blueprint.topology();
        ReadTime time = ReadTime.wall(blueprint.nanos(cycle));
        Readings.Builder out = new Readings.Builder(topology.linkCount());
        for (int link = 0; link < topology.linkCount(); link++) {
            int sending = channels[link];
            int receiving = channels[topology.reverse(link)];
            if (sending == Topology.ABSENT && receiving == Topology.ABSENT) {
                continue;
            }
            int row = out.add(topology.portId(link), time);
            out.set(row, Counter.XMIT_DATA.extended(), words(count(sending, counters::flits)))
                    .set(row, Counter.RCV_DATA.extended(), words(count(receiving, counters::flits)))
                    .set(row, Counter.XMIT_PACKETS.extended(), count(sending, counters::packets))
                    .set(row, Counter.RCV_PACKETS.extended(), count(receiving, counters::packets))
                    .set(
                            row,
                            Counter.XMIT_WAIT.extended(),
                            blueprint.waitTicks(link, count(sending, counters::stalledCycles)))
                    .waitBytes(row, blueprint.waitBytes(link));
            if (destinations != null && topology.isTrunk(link)) {
                out.set(row, Counter.PASSED_DATA.extended(), words(count(sending, counters::passed)));
                int router = sending == Topology.ABSENT ? network.target(receiving) : network.source(sending);
                if (isFastestTrunk.get(link)) {
                    out.set(row, Counter.PEAK_DESTINATION_DATA.extended(), words(destinations.peakFlits(router)))
                            .set(row, Counter.TOP_DESTINATION_DATA.extended(), words(destinations.topFlits(router)));
                }
            }
        }
        return out.build();
    }

    /** One of each switch: the first, among equals. */
    private static BitSet fastestTrunks(Topology topology) {
        BitSet fastest = new BitSet();
        for (int node = 0; node < topology.nodeCount(); node++) {
            topology.links(node)
                    .filter(topology::isTrunk)
                    .reduce((best, link) -> topology.gbps(link) > topology.gbps(best) ? link : best)
                    .ifPresent(fastest::set);
        }
        return fastest;
    }

    private static long count(int channel, IntToLongFunction counter) {
        return channel == Topology.ABSENT ? 0 : counter.applyAsLong(channel);
    }

    private long words(long flits) {
        return flits * (blueprint.flitBytes() / Counter.BYTES_PER_DATA_WORD);
    }

    private Slot slot(long cycle, long cycles) {
        return new Slot(blueprint.nanos(cycle), blueprint.nanos(cycles));
    }
}
