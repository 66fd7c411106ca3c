package weir.analytics.incidents;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.frame.Frame;
import weir.analytics.report.Report;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;

/** Turns one fabric's findings into incidents, one for each cause. Each method gives those that changed. One thread feeds it. */
public final class IncidentWatch {
    private final IncidentTracker tracker;
    private final SweepCoverage coverage = new SweepCoverage();
    private Causes causes = new Causes(Topology.EMPTY, HostRule.DEFAULT);

    /**
     * @param open the incidents to go on with
     * @param latestNanos sweeps that start at or before this have been seen already
     */
    public IncidentWatch(Hysteresis hysteresis, List<Incident> open, long latestNanos) {
        tracker = new IncidentTracker(hysteresis, open, latestNanos);
    }

    /**
     * @param frame the one that the sweep ends, if any
     * @param findings the report's, and any others
     */
    public List<Incident> next(Slot sweep, @Nullable Frame frame, Report report, List<Finding> findings) {
        Topology topology = report.diagnosis().topology();
        if (!causes.suits(topology, report.settings().hostRule())) {
            causes = new Causes(topology, report.settings().hostRule());
        }
        return tracker.next(
                sweep, causes.of(findings, report.faults(), report.diagnosis().largeLoss()), coverage.of(frame));
    }

    /** Takes an urgent finding that no sweep carries. */
    public Incident raise(Finding finding, Slot now) {
        return tracker.raise(
                causes.of(List.of(finding), List.of(), Double.POSITIVE_INFINITY).get(0), now);
    }

    /** Call it before each sweep of a live fabric, in case the clock had leapt ahead and is back. */
    public List<Incident> rewind(Slot sweep, long nowNanos) {
        return tracker.rewind(sweep, nowNanos);
    }

    /** Call it when a recording has ended. */
    public List<Incident> finish() {
        return tracker.finish();
    }
}
