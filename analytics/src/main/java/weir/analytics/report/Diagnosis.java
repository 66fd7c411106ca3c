package weir.analytics.report;

import java.util.List;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.congestion.Imbalance;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootFindings;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.verdicts.Verdict;
import weir.fabric.topology.Topology;

/** What a window shows of congestion and jobs. Links are indices into the topology of {@code mean}. */
public record Diagnosis(
        Frame mean, List<Root> roots, List<Imbalance> imbalances, List<Verdict> verdicts, DemandEstimate demand) {
    public Topology topology() {
        return mean.topology();
    }

    public List<Finding> findings() {
        return Stream.concat(
                        roots.stream().map(root -> RootFindings.of(root, topology())),
                        imbalances.stream().map(group -> group.toFinding(mean)))
                .toList();
    }
}
