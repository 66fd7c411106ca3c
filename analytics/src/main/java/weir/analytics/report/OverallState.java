package weir.analytics.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.analytics.frame.Frame;
import weir.analytics.health.Fault;
import weir.analytics.health.ManagementText;
import weir.analytics.verdicts.Verdict;
import weir.fabric.management.Management;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;

/** A fabric's state in a word and a sentence. Only data that is fresh and complete may look healthy. */
public record OverallState(Level level, String sentence) {
    /** From the worst to the best. The names, in camel case, are public. */
    public enum Level {
        STALE,
        BROKEN_ROUTES,
        JOBS_SLOWED,
        FAULTY,
        CONGESTED,
        NEEDS_ATTENTION,
        CANNOT_TELL,
        PARTLY_SEEN,
        HEALTHY
    }

    /** Some waiting is part of any busy fabric. */
    private static final double NOTABLE_LOSS = 0.05;

    /** A frame of this many times the usual length has bridged sweeps that are missing. */
    private static final double BRIDGING = 3;

    public static OverallState of(Report report) {
        return trouble(report).orElseGet(() -> coverage(report));
    }

    private static Optional<OverallState> trouble(Report report) {
        Diagnosis diagnosis = report.diagnosis();
        long byFabric = slowedBy(Verdict.Cause.FABRIC, diagnosis);
        long byHost = slowedBy(Verdict.Cause.HOST, diagnosis);
        List<Fault> faults = report.faults().stream()
                .filter(fault -> fault.severity() != Severity.INFO)
                .toList();
        boolean congested = byFabric > 0
                || diagnosis.findings().stream().anyMatch(finding -> finding.severity() != Severity.INFO)
                || waitingShare(diagnosis.mean()) >= NOTABLE_LOSS;

        List<String> parts = new ArrayList<>();
        faults.stream()
                .filter(fault -> fault.kind().concernsManagement())
                .forEach(fault -> parts.add(ManagementText.of(fault).summary()));
        if (congested) {
            parts.add("congestion "
                    + (diagnosis.roots().isEmpty()
                            ? "with no clear root cause"
                            : "from " + Wording.count(diagnosis.roots().size(), "root cause"))
                    + (byFabric > 0 ? " slows " + Wording.count(byFabric, "job") : " holds traffic back"));
        }
        count(byHost, "job is slowed by a host", "jobs are slowed by a host", parts);
        count(places(faults, true), "node has a fault", "nodes have a fault", parts);
        count(places(faults, false), "cable needs attention", "cables need attention", parts);
        Level level;
        if (byFabric > 0) {
            level = Level.JOBS_SLOWED;
        } else if (faults.stream().anyMatch(fault -> fault.severity() == Severity.CRITICAL)) {
            level = Level.FAULTY;
        } else {
            level = congested ? Level.CONGESTED : Level.NEEDS_ATTENTION;
        }
        return parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new OverallState(level, Wording.sentence(String.join("; ", parts))));
    }

    private static OverallState coverage(Report report) {
        Frame mean = report.diagnosis().mean();
        int links = mean.topology().linkCount();
        if (IntStream.range(0, links).noneMatch(link -> showsCongestion(mean, link))) {
            return new OverallState(
                    Level.CANNOT_TELL,
                    IntStream.range(0, links).noneMatch(mean.utilization()::isKnown)
                            ? "No fault was found, but Weir has no rates for this time."
                            : "No fault was found, but without wait counters congestion cannot be seen.");
        }
        long untold = report.diagnosis().verdicts().stream()
                .filter(verdict ->
                        verdict.cause() == Verdict.Cause.TOO_LITTLE_DATA && !Double.isNaN(verdict.sentGbps()))
                .count();
        List<Frame> frames = report.frames().stream()
                .filter(frame -> frame.endNanos() > mean.startNanos())
                .toList();
        long unread = frames.stream().mapToLong(OverallState::unread).max().orElse(0);
        if (unread > 0) {
            return new OverallState(
                    Level.PARTLY_SEEN,
                    "Nothing is wrong where Weir can see, but a sweep has no wait figure for " + unread + " of " + links
                            + " ports.");
        }
        Management managers = report.loads().state().management();
        if (managers.problem() != null || managers.mastery() == Management.Mastery.NO_MASTER) {
            return new OverallState(
                    Level.PARTLY_SEEN, "Nothing is wrong in the counters, but no master subnet manager has answered.");
        }
        if (untold > 0) {
            return new OverallState(
                    Level.CANNOT_TELL,
                    "No fault was found, but the counters cannot show what slows " + Wording.count(untold, "job")
                            + ".");
        }
        double[] seconds = frames.stream().mapToDouble(Frame::seconds).sorted().toArray();
        return seconds[seconds.length - 1] > BRIDGING * seconds[(seconds.length - 1) / 2]
                ? new OverallState(Level.PARTLY_SEEN, "Nothing is wrong in the sweeps, but some are missing.")
                : new OverallState(Level.HEALTHY, "No lasting congestion, no slowed job and no bad cable was found.");
    }

    private static long slowedBy(Verdict.Cause cause, Diagnosis diagnosis) {
        return diagnosis.verdicts().stream()
                .filter(verdict -> verdict.cause() == cause)
                .count();
    }

    /** Of the time in which adapters had data. If their waiting is not read, that of the link that waited most. */
    private static double waitingShare(Frame mean) {
        Topology topology = mean.topology();
        double sent = 0;
        double lost = 0;
        double worst = 0;
        for (int link = 0; link < topology.linkCount(); link++) {
            double waited = mean.stall().isKnown(link) ? mean.stall().get(link) * topology.gbps(link) : 0;
            worst = Math.max(worst, waited);
            if (!topology.isSwitch(topology.source(link))) {
                sent += mean.gbpsOrZero(link);
                lost += waited;
            }
        }
        lost = Math.max(lost, worst);
        return lost > 0 ? lost / (lost + sent) : 0;
    }

    /** A cable with two faults counts once, whichever end reports each. */
    private static long places(List<Fault> faults, boolean wholeNodes) {
        return faults.stream()
                .filter(fault ->
                        !fault.kind().concernsManagement() && (fault.port().port() == 0) == wholeNodes)
                .map(Fault::place)
                .distinct()
                .count();
    }

    private static boolean showsCongestion(Frame frame, int link) {
        return frame.stall().isKnown(link) || frame.marked().isKnown(link);
    }

    private static long unread(Frame frame) {
        return IntStream.range(0, frame.topology().linkCount())
                .filter(link -> !showsCongestion(frame, link)
                        && frame.topology().node(frame.topology().source(link)).kind() != NodeKind.AGGREGATION_NODE
                        && frame.topology().node(frame.topology().target(link)).kind() != NodeKind.AGGREGATION_NODE)
                .count();
    }

    private static void count(long count, String one, String many, List<String> parts) {
        if (count > 0) {
            parts.add(count + " " + (count == 1 ? one : many));
        }
    }
}
