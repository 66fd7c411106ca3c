package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.Finding.Severity;
import weir.analytics.congestion.RootKind;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.fabric.topology.Topology;

/**
 * A cable that is up, and is slow or failing.
 *
 * @param link one of its directions that leaves a switch
 * @param failing it damages packets or goes down, whatever its rate
 */
record BadCable(int link, boolean failing, String trouble) {
    /** Each cable once, the failing ones first. */
    static List<BadCable> in(Diagnosis diagnosis, List<Fault> faults) {
        Topology topology = diagnosis.topology();
        List<BadCable> found = new ArrayList<>();
        for (Fault fault : faults) {
            int link = topology.link(fault.port());
            String trouble = switch (fault.kind()) {
                case FLAPPING -> "keeps going down";
                case SYMBOL_ERRORS, RECEIVE_ERRORS -> "damages packets";
                case DEGRADED -> "runs below its rate";
                default -> "";
            };
            if (link != Topology.ABSENT && !trouble.isEmpty() && fault.severity() != Severity.INFO) {
                int fromSwitch = topology.isSwitch(topology.source(link)) ? link : topology.reverse(link);
                found.add(new BadCable(fromSwitch, fault.kind() != Fault.Kind.DEGRADED, trouble));
            }
        }
        diagnosis.roots().stream()
                .filter(root -> root.kind() == RootKind.SLOW_LINK && topology.isTrunk(root.link()))
                .forEach(root -> found.add(new BadCable(root.link(), false, "is slower than those beside it")));
        Map<Integer, BadCable> byCable = new LinkedHashMap<>();
        found.stream()
                .sorted(Comparator.comparing(cable -> !cable.failing()))
                .forEach(cable -> byCable.putIfAbsent(Math.min(cable.link(), topology.reverse(cable.link())), cable));
        return List.copyOf(byCable.values());
    }
}
