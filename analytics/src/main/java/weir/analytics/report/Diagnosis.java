package weir.analytics.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.congestion.Imbalance;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootFindings;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.health.Fault;
import weir.analytics.verdicts.Verdict;
import weir.fabric.topology.Topology;

/** What a window shows of congestion and jobs. Links are indices into the topology of {@code mean}. */
public record Diagnosis(
        Frame mean, List<Root> roots, List<Imbalance> imbalances, List<Verdict> verdicts, DemandEstimate demand) {
    public Topology topology() {
        return mean.topology();
    }

    /** What the adapters that were held back could have sent. NaN where the counters could show no loss. */
    public double lostGbps() {
        double lost = roots.stream().mapToDouble(Root::lostGbps).sum();
        return lost > 0 || IntStream.range(0, topology().linkCount()).anyMatch(mean.stall()::isKnown)
                ? lost
                : Double.NaN;
    }

    /** The ids of the jobs that each fault touches. Ask once, and apply it to many. */
    public Function<Fault, List<String>> jobsByFault() {
        Map<Fault, List<String>> jobs = new HashMap<>();
        verdicts.forEach(verdict -> verdict.faults()
                .forEach(fault -> jobs.computeIfAbsent(fault, first -> new ArrayList<>())
                        .add(verdict.job().id())));
        return fault -> jobs.getOrDefault(fault, List.of()).stream().sorted().toList();
    }

    public List<Finding> findings() {
        IdentityHashMap<Root, Verdict> slowest = new IdentityHashMap<>();
        verdicts.stream()
                .filter(verdict ->
                        verdict.stretch().isSlowed() && !verdict.roots().isEmpty())
                .forEach(verdict -> slowest.merge(
                        verdict.roots().get(0),
                        verdict,
                        BinaryOperator.maxBy(Comparator.comparingDouble(
                                each -> each.stretch().factor()))));
        return Stream.concat(
                        roots.stream().map(root -> withStretch(RootFindings.of(root, topology()), slowest.get(root))),
                        imbalances.stream().map(group -> group.toFinding(mean)))
                .toList();
    }

    /** @param slowest of the jobs whose worst root it is */
    private static Finding withStretch(Finding finding, @Nullable Verdict slowest) {
        return slowest == null
                ? finding
                : finding.slowing(slowest.job().id(), slowest.stretch().factor());
    }
}
