package weir.analytics.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.SwitchGraph;

/**
 * Counts a tree's pods from its branches, the sets of leaves and spines that only higher levels join. Where each rail
 * has its own spines, the branches that serve the same hosts are one pod.
 */
final class Pods {
    /** A branch for a few service hosts is no pod, beside one with this many times its switches. */
    private static final int DWARFED = 8;

    private record Pod(Set<String> hosts, List<int[]> branches) {
        boolean serves(Set<String> others) {
            return 2 * others.stream().filter(hosts::contains).count() > Math.max(hosts.size(), others.size());
        }

        int switches() {
            return branches.stream().mapToInt(branch -> branch.length).sum();
        }
    }

    private Pods() {}

    static int count(SwitchGraph graph, List<int[]> branches, Hosts hosts) {
        List<Pod> pods = new ArrayList<>();
        for (int[] branch : branches) {
            Set<String> served = Arrays.stream(branch)
                    .flatMap(at -> Arrays.stream(graph.hostLinks(at)))
                    .mapToObj(link -> hosts.hostOf(graph.topology().target(link)))
                    .flatMap(Optional::stream)
                    .collect(Collectors.toSet());
            pods.stream()
                    .filter(pod -> pod.serves(served))
                    .findFirst()
                    .ifPresentOrElse(
                            pod -> pod.branches().add(branch),
                            () -> pods.add(new Pod(served, new ArrayList<>(List.of(branch)))));
        }
        int largest = pods.stream().mapToInt(Pod::switches).max().orElse(0);
        return (int)
                pods.stream().filter(pod -> DWARFED * pod.switches() > largest).count();
    }
}
