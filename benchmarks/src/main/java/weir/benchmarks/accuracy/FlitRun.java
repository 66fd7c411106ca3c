package weir.benchmarks.accuracy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weir.benchmarks.dumps.ToolOutput;
import weir.fabric.counters.Counter;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.simulator.flit.Engine;
import weir.simulator.flit.Network;
import weir.simulator.flit.RouterModel;
import weir.simulator.flit.Routing;
import weir.simulator.flit.Tap;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.routing.Routings;
import weir.simulator.shapes.Cabled;

/**
 * Bursty jobs in the flit-level model, on one virtual lane. The sweeps hold only what a real port counts, and are
 * scaled to the time between those of a {@link CaseFolder}.
 */
final class FlitRun implements Tap {
    private static final int INTERVAL_CYCLES = 8_000;
    private static final RouterModel SWITCH = RouterModel.REFERENCE.withBuffers(1, 4 * BurstyJobs.PACKET_FLITS);
    private static final int WAIT_BYTES = 8;

    /** A job's slowest flows are those that take at least this share of the time of the very slowest. */
    private static final double AMONG_SLOWEST = 0.9;

    private final Topology topology;
    private final Cabled fabric;
    private final Demand flows;
    private final List<Rhythm> rhythms;
    private final Offered offered;
    private final List<String> sweeps = new ArrayList<>();
    private Network network;

    /** @param tables none, for {@link Spraying} */
    FlitRun(Topology topology, ForwardingTables tables, Demand flows, List<Rhythm> rhythms) {
        this.topology = topology;
        this.flows = flows;
        this.rhythms = rhythms;
        fabric = new Cabled("the fabric", topology, tables);
        network = fabric.network();
        RoutingMode mode = tables.isEmpty() ? RoutingMode.ADAPTIVE : RoutingMode.STATIC;
        offered = new Offered(Forwarding.of(topology, tables, mode), flows);
    }

    /** The adapter at the end of the link takes data at this share of its rate. The time that is lost counts as waiting. */
    void slowReceiver(int link, double share) {
        network = network.withRate(fabric.channel(link), share * network.rate(fabric.channel(link)));
        offered.limit(link, share);
    }

    KnownTruth run(int intervals, long seed) {
        Routing routing = fabric.tables().isEmpty()
                ? new Spraying(network)
                : new Routings(fabric).build(RoutingChoice.of(Algorithm.TABLE), SWITCH);
        BurstyJobs jobs = new BurstyJobs(fabric, flows, rhythms, seed);
        Engine engine = new Engine(network, routing, SWITCH, jobs, seed, this);
        while (engine.now() < (long) intervals * INTERVAL_CYCLES) {
            engine.step();
        }
        Map<String, KnownTruth.OfJob> truths = new LinkedHashMap<>();
        for (int job = 0; job < rhythms.size(); job++) {
            String id = flows.jobs().get(job);
            long slowest = offered.flowsOf(id).mapToLong(jobs::cycles).max().orElseThrow();
            IntStream crossed = offered.flowsOf(id)
                    .filter(flow -> (double) jobs.cycles(flow) >= AMONG_SLOWEST * (double) slowest)
                    .flatMap(offered::linksOf);
            truths.put(id, new KnownTruth.OfJob(jobs.stretch(job), overloaded(crossed), rhythms.get(job)));
        }
        return new KnownTruth(truths, overloaded(IntStream.range(0, topology.linkCount())));
    }

    /** As {@code perfquery} prints them. */
    List<String> sweeps() {
        return sweeps;
    }

    private List<String> overloaded(IntStream links) {
        return links.filter(offered::isOverloaded)
                .mapToObj(link -> KnownTruth.name(topology, link))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public long periodCycles() {
        return INTERVAL_CYCLES;
    }

    @Override
    public void read(long cycle, Counters counters) {
        double flitBytes = fabric.fastestGbps() * 1e9 / Byte.SIZE * CaseFolder.INTERVAL_SECONDS / INTERVAL_CYCLES;
        double flitWords = flitBytes / Counter.BYTES_PER_DATA_WORD;
        StringBuilder sweep = new StringBuilder();
        for (int link = 0; link < topology.linkCount(); link++) {
            int channel = fabric.channel(link);
            double sent = (double) counters.flits(channel);
            double received = (double) counters.flits(fabric.channel(topology.reverse(link)));
            double rate = fabric.network().rate(channel);
            double waitedCycles = (double) counters.stalledCycles(channel) + sent / network.rate(channel) - sent / rate;
            sweep.append(ToolOutput.perfquery(
                    topology,
                    link,
                    Math.round(sent * flitWords),
                    Math.round(received * flitWords),
                    Math.round(waitedCycles * rate * flitBytes / WAIT_BYTES)));
        }
        sweeps.add(sweep.toString());
    }
}
