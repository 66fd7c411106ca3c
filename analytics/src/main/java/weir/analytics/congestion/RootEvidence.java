package weir.analytics.congestion;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Window;
import weir.fabric.topology.Topology;

/** What has been traced to each full link so far. */
final class RootEvidence {
    /** A link that waits less than this is only touched by the ordinary contention of packets. */
    static final double STALLED = 0.004;

    /** On the way from a stalled adapter, a busy link has little time left to wait in, so less counts. */
    static final double PASSES_STALL = STALLED / 10;

    /** A link that held traffic back for less of the time is not worth naming. */
    static final double MIN_SHARE = 0.02;

    static final int FLOWS_KEPT = 20;

    /** A link cannot hold another back for longer than it is saturated. This leaves room for noise. */
    static final double SATURATED_PER_STALL = 0.8;

    private static final double ANSWERS_FOR = 0.6;
    private static final int FLOWS_WALKED = 4;
    private static final double MAX_PACE = 0.9;

    /**
     * A job whose senders a link slows without making them wait.
     *
     * @param part how much of what the job sent crossed the link
     */
    record Throttled(String job, boolean listed, double stretch, double sentGbps, double part) {}

    /** The evidence against one link. */
    static final class Case {
        final Set<Integer> victims = new TreeSet<>();
        final PriorityQueue<Root.Flow> flows = new PriorityQueue<>(Comparator.comparingDouble(Root.Flow::gbps));
        final Set<String> jobs = new HashSet<>();
        final List<Throttled> throttled = new ArrayList<>();
        final double[] held;
        Confidence confidence;

        private int lastSource = Topology.ABSENT;
        private int flowsOfSource;

        private Case(int frames, Confidence confidence) {
            held = new double[frames];
            this.confidence = confidence;
        }

        /** Notes a flow that crosses the link, and keeps the largest. */
        void meet(Root.Flow flow) {
            jobs.add(flow.job());
            if (flows.size() < FLOWS_KEPT || flow.gbps() > flows.element().gbps()) {
                flows.add(flow);
            }
            if (flows.size() > FLOWS_KEPT) {
                flows.remove();
            }
        }

        /** Counts one more flow of a sender. Each sender's flows come one after another. */
        boolean isAmongFirstFlowsOf(int source) {
            flowsOfSource = source == lastSource ? flowsOfSource + 1 : 0;
            lastSource = source;
            return flowsOfSource < FLOWS_WALKED;
        }
    }

    private final Window window;
    private final @Nullable Case[] cases;
    private final BitSet explained = new BitSet();

    RootEvidence(Window window) {
        this.window = window;
        cases = new Case[window.topology().linkCount()];
    }

    /** How full a link was in a frame. Towards a host, waiting counts: only that host can cause it. */
    static double fullness(Window window, int link, int frame) {
        boolean toHost = !window.topology().isSwitch(window.topology().target(link));
        return toHost ? window.busy(link, frame) : window.utilization(link, frame);
    }

    /** How full a link was while another waited. */
    static double saturation(Window window, int link, int whileWaiting) {
        return whileWaiting(window, whileWaiting, frame -> fullness(window, link, frame));
    }

    /** The least saturation of a link that held this one back. */
    static double leastToHold(Window window, int victim) {
        return whileWaiting(window, victim, frame -> leastToHold(window, victim, frame));
    }

    /**
     * A root is full while its victim waits. That of an adapter carries the adapter's own traffic besides, which tells it
     * from a link that only passes the stall on. Roots in series share the stall, so each need not answer for all of it.
     */
    static double leastToHold(Window window, int victim, int frame) {
        return window.topology().isTrunk(victim)
                ? SATURATED_PER_STALL * window.stall(victim, frame)
                : sendingAndMostWaiting(window, victim, frame);
    }

    /** Whether a link could hold another back even if it took all of that one's traffic. */
    static boolean isFuller(Window window, int link, int victim) {
        return saturation(window, link, victim)
                >= whileWaiting(window, victim, frame -> sendingAndMostWaiting(window, victim, frame));
    }

    private static double sendingAndMostWaiting(Window window, int link, int frame) {
        return window.utilization(link, frame) + ANSWERS_FOR * window.stall(link, frame);
    }

    private static double whileWaiting(Window window, int victim, IntToDoubleFunction ofFrame) {
        double sum = 0;
        double weight = 0;
        for (int frame = 0; frame < window.size(); frame++) {
            double waited = window.stall(victim, frame);
            sum += waited * ofFrame.applyAsDouble(frame);
            weight += waited;
        }
        return sum / weight;
    }

    /**
     * The share of a frame in which a root held a link back. While held, the link sends at the pace that the root
     * allows and waits for the rest, so the time held is the time waited over one less that pace.
     */
    static double heldShare(Window window, int root, int victim, int frame) {
        double saturated = window.busy(root, frame);
        double pace = saturated > 0 ? Math.min(MAX_PACE, window.utilization(victim, frame) / saturated) : 0;
        return Math.min(Math.min(saturated, window.busy(victim, frame)), window.stall(victim, frame) / (1 - pace));
    }

    /** Names a link as the root of a victim's stall, and opens its case if need be. */
    void accuse(int root, int victim, Confidence confidence) {
        addVictim(open(root, confidence, frame -> heldShare(window, root, victim, frame)), victim);
    }

    void accuseOfThrottling(int root, Confidence confidence, IntToDoubleFunction held, Throttled job) {
        open(root, confidence, held).throttled.add(job);
    }

    private Case open(int root, Confidence confidence, IntToDoubleFunction held) {
        Case opened = cases[root] != null ? cases[root] : new Case(window.size(), confidence);
        cases[root] = opened;
        opened.confidence = Collections.min(List.of(opened.confidence, confidence));
        for (int frame = 0; frame < window.size(); frame++) {
            opened.held[frame] = Math.max(opened.held[frame], held.applyAsDouble(frame));
        }
        return opened;
    }

    void addVictim(Case against, int victim) {
        against.victims.add(victim);
        explained.set(victim);
    }

    @Nullable
    Case against(int link) {
        return cases[link];
    }

    boolean isExplained(int link) {
        return explained.get(link);
    }

    IntStream accused() {
        return IntStream.range(0, cases.length).filter(link -> cases[link] != null);
    }
}
