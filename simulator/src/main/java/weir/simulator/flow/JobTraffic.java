package weir.simulator.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.jobs.Hosts;

/** Who sends to whom in a job. */
public sealed interface JobTraffic {
    List<Flow> flows(Hosts fabric);

    /** Whether all flows move at the pace of the slowest. Otherwise each takes what it can get. */
    default boolean isCollective() {
        return this instanceof Ring || this instanceof AllToAll;
    }

    /** On every rail, each host sends to the next and the last to the first. */
    record Ring(List<String> hosts) implements JobTraffic {
        public Ring {
            hosts = distinct(hosts, 2);
        }

        @Override
        public List<Flow> flows(Hosts fabric) {
            return shifted(fabric, hosts, 1);
        }
    }

    /** On every rail, each host sends equally to all the others. */
    record AllToAll(List<String> hosts) implements JobTraffic {
        public AllToAll {
            hosts = distinct(hosts, 2);
        }

        @Override
        public List<Flow> flows(Hosts fabric) {
            return shifted(fabric, hosts, hosts.size() - 1);
        }
    }

    /** Each writer's first adapter writes to one adapter of the targets, which are dealt out in turn. */
    record Checkpoint(List<String> writers, List<String> targets) implements JobTraffic {
        public Checkpoint {
            writers = distinct(writers, 1);
            targets = distinct(targets, 1);
            distinct(Stream.concat(writers.stream(), targets.stream()).toList(), 2);
        }

        @Override
        public List<Flow> flows(Hosts fabric) {
            return IntStream.range(0, writers.size())
                    .mapToObj(rank -> {
                        List<Integer> adapters = fabric.uplinks(targets.get(rank % targets.size()));
                        int to = adapters.get(rank / targets.size() % adapters.size());
                        return new Flow(fabric.uplinks(writers.get(rank)).get(0), to, 1);
                    })
                    .toList();
        }
    }

    /** Every sender's first adapter sends to the receiver's first adapter. */
    record Incast(List<String> senders, String receiver) implements JobTraffic {
        public Incast {
            senders = distinct(senders, 1);
            distinct(Stream.concat(senders.stream(), Stream.of(receiver)).toList(), 2);
        }

        @Override
        public List<Flow> flows(Hosts fabric) {
            int to = fabric.uplinks(receiver).get(0);
            return senders.stream()
                    .map(host -> new Flow(fabric.uplinks(host).get(0), to, 1))
                    .toList();
        }
    }

    /** Flows from each host to the next {@code peers}, on the rails that all the hosts have. */
    private static List<Flow> shifted(Hosts fabric, List<String> hosts, int peers) {
        List<List<Integer>> uplinks = hosts.stream().map(fabric::uplinks).toList();
        int rails = uplinks.stream().mapToInt(List::size).min().orElseThrow();
        List<Flow> flows = new ArrayList<>();
        for (int rail = 0; rail < rails; rail++) {
            for (int rank = 0; rank < hosts.size(); rank++) {
                for (int shift = 1; shift <= peers; shift++) {
                    int to = uplinks.get((rank + shift) % hosts.size()).get(rail);
                    flows.add(new Flow(uplinks.get(rank).get(rail), to, 1.0 / peers));
                }
            }
        }
        return flows;
    }

    private static List<String> distinct(List<String> hosts, int atLeast) {
        if (hosts.size() < atLeast || Set.copyOf(hosts).size() < hosts.size()) {
            throw new IllegalArgumentException("expected " + atLeast + " or more hosts, each once, but got " + hosts);
        }
        return List.copyOf(hosts);
    }
}
