package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weir.analytics.Wording;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/**
 * Whether hosts have several adapters, and whether leaves are cabled by them. An adapter's rail is its place among
 * its host's adapters in the order of their names, so only hosts with the usual number are judged.
 *
 * @param count the adapters of the usual host; 0 if no host is known
 * @param aligned whether each leaf serves only some rails, as in a rail-optimised fabric
 * @param strays adapters on a leaf that serves other rails
 */
public record Rails(int count, boolean aligned, List<CablingAnomaly> strays) {
    /** A rail is foreign to a leaf where another has this many times its adapters. */
    private static final int OUTNUMBERED = 3;

    private record Attachment(int link, int rail) {}

    static Rails of(Topology topology, Hosts hosts) {
        List<List<Integer>> byHost =
                hosts.names().stream().map(hosts::adaptersOf).toList();
        int count = MajorityPattern.of(
                byHost.stream().flatMapToInt(adapters -> adapters.stream().mapToInt(adapter -> adapters.size())));
        Map<Integer, List<Attachment>> byLeaf = new TreeMap<>();
        for (List<Integer> adapters : byHost) {
            for (int rail = 0; adapters.size() == count && rail < count; rail++) {
                for (int link : topology.links(adapters.get(rail)).toArray()) {
                    if (topology.isSwitch(topology.target(link))) {
                        byLeaf.computeIfAbsent(topology.target(link), leaf -> new ArrayList<>())
                                .add(new Attachment(link, rail));
                    }
                }
            }
        }
        List<CablingAnomaly> strays = new ArrayList<>();
        int judged = 0;
        int inPattern = 0;
        for (List<Attachment> attached : byLeaf.values()) {
            int[] onRail = new int[count];
            attached.forEach(attachment -> onRail[attachment.rail()]++);
            int own = MajorityPattern.of(attached.stream().mapToInt(Attachment::rail));
            IntPredicate foreign = rail -> OUTNUMBERED * onRail[rail] <= onRail[own];
            judged += attached.size();
            if (IntStream.range(0, count).anyMatch(foreign)) {
                List<Attachment> odd = attached.stream()
                        .filter(attachment -> foreign.test(attachment.rail()))
                        .toList();
                inPattern += attached.size() - odd.size();
                odd.forEach(attachment -> strays.add(stray(topology, attachment, own)));
            }
        }
        boolean aligned = judged > count && 4 * inPattern >= 3 * judged;
        strays.sort(Comparator.comparing(CablingAnomaly::sentence));
        return new Rails(count, aligned, aligned ? List.copyOf(strays) : List.of());
    }

    private static CablingAnomaly stray(Topology topology, Attachment attachment, int leafRail) {
        return CablingAnomaly.at(
                CablingAnomaly.OddityKind.WRONG_RAIL,
                topology,
                attachment.link(),
                "The cable from " + Wording.link(topology, attachment.link()) + " puts an adapter of rail "
                        + attachment.rail() + " on a leaf of rail " + leafRail + ".");
    }
}
