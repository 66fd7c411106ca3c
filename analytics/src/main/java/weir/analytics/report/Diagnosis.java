package weir.analytics.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.analytics.Finding;
import weir.analytics.congestion.Imbalance;
import weir.analytics.congestion.Root;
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

    /** The loss that is worth waking someone for, in GPUs' worth of time. */
    public double largeLoss() {
        return new RootFindings(topology(), verdicts).largeLoss();
    }

    public List<Finding> findings() {
        return findings(true);
    }

    /** @param trustsGuesses whether congestion control that no counter shows is more than information */
    List<Finding> findings(boolean trustsGuesses) {
        RootFindings judged = new RootFindings(topology(), verdicts);
        return Stream.concat(
                        roots.stream().map(root -> judged.of(root, trustsGuesses)),
                        imbalances.stream().map(group -> group.toFinding(mean)))
                .toList();
    }
}
