package weir.simulator.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.routing.TableForwarding;
import weir.fabric.topology.Topology;
import weir.simulator.networks.Cabling;

/**
 * Jobs on a lossless fabric, as fluids. Whenever a job starts or stops sending, bandwidth is shared anew, max-min fairly
 * between senders. A full link sends all the time and never waits. The links by which held traffic comes to it wait for
 * credit whenever they are not sending. Under {@link #control congestion control} they do not: the full link marks
 * packets, and senders keep to the same paces by themselves. The same seed and calls give the same results. Not safe for
 * several threads.
 *
 * <pre>{@code
 * Topology tree = FatTree.twoLevel(4, 8, 4).build();
 * FlowModel model = FlowModel.withTables(tree, UpDownTables.of(tree), 1);
 * model.start(Workload.incast("gather", List.of("gpu-009", "gpu-017"), "gpu-001").alternating(1, 2));
 * Readings before = model.read();
 * Truth truth = model.advance(10);
 * Readings after = model.read();
 * }</pre>
 */
public final class FlowModel {
    private final Topology topology;
    private final Hosts hosts;
    private final SplittableRandom random;
    private final double[] capacityGbps;
    private final FairShare fairShare;
    private final SimulatedCounters counters;
    private final Map<String, RunningJob> jobs = new LinkedHashMap<>();
    private Forwarding forwarding;
    private CongestionControl control = CongestionControl.OFF;
    private long elapsedNanos;

    private FlowModel(Forwarding forwarding, long seed) {
        topology = forwarding.topology();
        this.forwarding = forwarding;
        hosts = new Hosts(topology, HostRule.DEFAULT);
        random = new SplittableRandom(seed);
        capacityGbps = IntStream.range(0, topology.linkCount())
                .mapToDouble(topology::gbps)
                .toArray();
        for (int link = 0; link < capacityGbps.length; link++) {
            if (Double.isNaN(capacityGbps[link])) {
                throw new IllegalArgumentException("the rate of the cable at " + topology.portId(link) + " is unknown");
            }
        }
        fairShare = new FairShare(capacityGbps);
        counters = new SimulatedCounters(topology);
    }

    /** A fabric whose switches follow these tables. */
    public static FlowModel withTables(Topology topology, ForwardingTables tables, long seed) {
        return new FlowModel(new TableForwarding(topology, tables), seed);
    }

    /** A fabric whose switches spread each flow over all shortest next hops, by their rates. */
    public static FlowModel adaptive(Topology topology, long seed) {
        return new FlowModel(Forwarding.of(topology, ForwardingTables.NONE, RoutingMode.ADAPTIVE), seed);
    }

    public Topology topology() {
        return topology;
    }

    public Hosts hosts() {
        return hosts;
    }

    /** @throws IllegalArgumentException if the id is taken, a host is unknown or a flow has no route */
    public FlowModel start(Workload workload) {
        if (jobs.containsKey(workload.id())) {
            throw new IllegalArgumentException("job " + workload.id() + " is already running");
        }
        RunningJob job = new RunningJob(workload, hosts, random.split());
        job.follow(job.routedBy(forwarding));
        jobs.put(workload.id(), job);
        return this;
    }

    public FlowModel stop(String job) {
        if (jobs.remove(job) == null) {
            throw new IllegalArgumentException("job " + job + " is not running");
        }
        return this;
    }

    /** Follows these tables from now on. If they leave a running flow without a route, it throws and changes nothing. */
    public FlowModel reroute(ForwardingTables tables) {
        Forwarding next = new TableForwarding(topology, tables);
        Map<RunningJob, List<Transfer>> routed = new LinkedHashMap<>();
        jobs.values().forEach(job -> routed.put(job, job.routedBy(next)));
        routed.forEach(RunningJob::follow);
        forwarding = next;
        return this;
    }

    /** Sets the whole fabric's congestion control from now on. It starts {@link CongestionControl#OFF}. */
    public FlowModel control(CongestionControl next) {
        control = next;
        return this;
    }

    /** Lets the adapter of this name take in no more than this. Infinity mends it. */
    public FlowModel drain(String adapter, double gbps) {
        if (!(gbps > 0)) {
            throw new IllegalArgumentException(adapter + " cannot drain at " + gbps + " Gb/s");
        }
        for (int link : Cabling.linksFrom(topology, adapter)) {
            capacityGbps[topology.reverse(link)] = Math.min(gbps, topology.gbps(link));
        }
        return this;
    }

    /** Makes the cable at this port fail from now on. {@link CableFault#NONE} mends it. */
    public FlowModel fail(PortId port, CableFault fault) {
        counters.fail(Cabling.linkAt(topology, port), fault);
        return this;
    }

    /** Runs for this long, and moves the counters. */
    public Truth advance(double seconds) {
        return extrapolate(seconds, seconds);
    }

    /** Runs for a sample of a long stretch, and moves the counters and the clock as if all of it had gone so. */
    public Truth extrapolate(double sampleSeconds, double seconds) {
        if (!(sampleSeconds > 0 && seconds >= sampleSeconds && Double.isFinite(seconds))) {
            throw new IllegalArgumentException("cannot run for " + sampleSeconds + " s of " + seconds + " s");
        }
        Truth truth = new Truth(topology, sampleSeconds);
        double left = sampleSeconds;
        while (left > 0) {
            left -= runUntilChange(left, truth);
        }
        counters.count(truth, seconds);
        elapsedNanos += Math.round(seconds * Nanos.PER_SECOND);
        return truth;
    }

    /** Every cabled port's counters, stamped with the model's own clock, which starts at 0. Rows are link indices. */
    public Readings read() {
        return read(ReadTime.wall(elapsedNanos));
    }

    public Readings read(ReadTime time) {
        return counters.read(time, control);
    }

    private double runUntilChange(double atMost, Truth truth) {
        List<Transfer> sending = new ArrayList<>();
        jobs.values().forEach(job -> job.addSending(sending));
        BitSet holding = new BitSet();
        BitSet waiting = new BitSet();
        Marking marking = new Marking(topology, capacityGbps);
        double[] paces = fairShare.paces(sending, (transfer, link, pace) -> {
            holding.set(link);
            // A slow host withholds credit from its own link, which a full link has no time to notice.
            if (capacityGbps[link] < topology.gbps(link)) {
                waiting.set(link);
            }
            if (control == CongestionControl.OFF) {
                for (int feeder : transfer.feeders(link)) {
                    waiting.set(feeder);
                }
            } else {
                marking.hold(transfer, link, pace);
            }
        });
        double seconds = atMost;
        int taken = 0;
        for (RunningJob job : jobs.values()) {
            taken = job.takePaces(paces, taken);
            seconds = Math.min(seconds, job.secondsToChange());
        }
        for (int link = 0; link < capacityGbps.length; link++) {
            double carried = fairShare.carriedGbps(link);
            if (carried > 0) {
                truth.addLink(
                        link,
                        seconds,
                        Math.min(1, carried / topology.gbps(link)),
                        waiting.get(link),
                        holding.get(link));
            }
        }
        marking.addTo(truth, seconds, sending, paces);
        for (Map.Entry<String, RunningJob> job : jobs.entrySet()) {
            truth.addWork(job.getKey(), job.getValue().run(seconds));
        }
        return seconds;
    }
}
