package weir.analytics.congestion;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weir.analytics.demand.Crossings;
import weir.analytics.demand.Crossings.Crossing;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.topology.Topology;

/**
 * Finds congestion that makes nothing wait, because congestion control slows the senders first. The port that marks is
 * the root, and the flows that cross it are its victims.
 *
 * <p>A port without a counter of marks is suspected if it is full, or if its senders were told to slow down. On
 * Ethernet, which seldom runs without congestion control, it is suspected unless they are known not to have been.
 *
 * <p>How long a job's transfers then take follows from processor sharing: its own time on the link, over the time that
 * the others leave free, and at most as if all flows there had equal shares. What congestion control wastes after each
 * cut does not show, so the truth is worse.
 */
final class Throttling {
    private static final double FULL = 0.95;
    private static final double AS_FAST = 0.98;

    private final Window window;
    private final Frame mean;
    private final Topology topology;
    private final Forwarding routes;
    private final RootEvidence blame;
    private final Supplier<Crossings> crossings;

    Throttling(Window window, Forwarding routes, Supplier<Crossings> crossings, RootEvidence blame) {
        this.window = window;
        this.routes = routes;
        this.crossings = crossings;
        this.blame = blame;
        mean = window.mean();
        topology = window.topology();
    }

    /** Call it after the stall has been traced. */
    void trace(DemandEstimate estimate) {
        boolean anyNotified = IntStream.range(0, topology.linkCount()).anyMatch(mean.marks()::wasNotified);
        BitSet opened = new BitSet();
        for (int link = 0; link < topology.linkCount(); link++) {
            boolean traced = blame.against(link) != null;
            if (topology.isSwitch(topology.source(link))
                    && mean.utilization().orZero(link) >= RootEvidence.MIN_SHARE
                    && (mean.marked().isKnown(link)
                            ? mean.marks().throttles(link)
                            : !traced && (anyNotified || routes.hashes() || isFull(link)))) {
                judge(link);
                opened.set(link, !traced && blame.against(link) != null);
            }
        }
        if (routes.followsTables() && !opened.isEmpty()) {
            addFlows(estimate, opened);
        }
    }

    /** Not while one flow at line rate may be all that fills it. */
    private boolean isFull(int link) {
        IntPredicate isShared = frame -> window.utilization(link, frame) >= FULL
                && crossings.get().fastestSenderGbps(link, frame) < AS_FAST * window.gbps(link, frame);
        return window.average(frame -> isShared.test(frame) ? 1 : 0) >= RootEvidence.MIN_SHARE;
    }

    private void judge(int link) {
        // A slow host takes its link's time as traffic would.
        double slowness = window.average(frame -> RootEvidence.fullness(window, link, frame))
                / mean.utilization().get(link);
        double offered = slowness * crossings.get().offered(link);
        for (Crossing crossing :
                offered < Root.SLOWING ? List.<Crossing>of() : crossings.get().of(link)) {
            Crossings.Source job = crossing.job();
            IntToDoubleFunction underWay = frame -> {
                double busy = RootEvidence.fullness(window, link, frame);
                double gbps = window.gbps(link, frame);
                double own = gbps > 0 ? busy * Math.min(1, crossing.part() * job.sentGbps()[frame] / gbps) : 0;
                return own > 0 ? own / (1 - busy + own) : 0;
            };
            double stretch = Math.min(offered, window.average(underWay) / job.freeShare());
            if (stretch >= Root.SLOWING) {
                double sentGbps = window.average(frame -> job.sentGbps()[frame]);
                signOf(link, job)
                        .ifPresent(confidence -> blame.accuseOfThrottling(
                                link,
                                confidence,
                                underWay,
                                new RootEvidence.Throttled(
                                        job.id(), job.listed(), stretch, sentGbps, crossing.part())));
            }
        }
    }

    /** How sure it is that congestion control acts on a job at a link, if anything says so. */
    private Optional<Confidence> signOf(int link, Crossings.Source job) {
        if (mean.marks().throttles(link)) {
            return Optional.of(Confidence.HIGH);
        }
        if (Arrays.stream(job.senders()).anyMatch(mean.marks()::wasNotified)) {
            return Optional.of(Confidence.MEDIUM);
        }
        // Senders that wait are held by credits. InfiniBand's adapters may list notification counters that never move.
        boolean waits = Arrays.stream(job.senders())
                .anyMatch(sender -> mean.stall().orZero(sender) >= (Root.SLOWING - 1) * job.freeShare());
        boolean suspected = routes.hashes()
                ? !Arrays.stream(job.senders()).allMatch(mean.notified()::isKnown)
                : isFull(link) && Arrays.stream(job.senders()).anyMatch(mean.stall()::isKnown);
        return suspected && !waits ? Optional.of(Confidence.LOW) : Optional.empty();
    }

    private void addFlows(DemandEstimate estimate, BitSet roots) {
        Demand flows = estimate.wanted();
        for (int flow = 0; flow < flows.size(); flow++) {
            for (int link : routes.between(topology.target(flows.source(flow)), flows.destination(flow))
                    .links()) {
                RootEvidence.Case root = roots.get(link) ? blame.against(link) : null;
                if (root != null && estimate.jobOf(flow).isTrusted()) {
                    root.meet(Root.Flow.of(estimate, flow, 1));
                    root.victims.add(flows.source(flow));
                }
            }
        }
    }
}
