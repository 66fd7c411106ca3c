package weir.fabric.demand;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/** Demand as people write it, between names. Immutable. Each name is kept once, and a row takes 20 bytes. */
public final class NamedDemand {
    public static final NamedDemand NONE = new Builder().build();

    /** A row between two hosts can stand for many flows, and advice holds several copies of each. */
    private static final int HEAP_BYTES_PER_FLOW = 256;

    /** @param job empty for traffic of no job */
    public record Row(String source, String destination, double gbps, String job) {}

    private final List<String> names;

    /** Its ends are indices into the names. */
    private final Demand rows;

    private NamedDemand(List<String> names, Demand rows) {
        this.names = names;
        this.rows = rows;
    }

    public int size() {
        return rows.size();
    }

    public Row row(int row) {
        return new Row(names.get(rows.source(row)), names.get(rows.destination(row)), rows.gbps(row), job(row));
    }

    public Stream<Row> rows() {
        return IntStream.range(0, size()).mapToObj(this::row);
    }

    /**
     * The flows on this topology. An end is an adapter's whole name, a node or port GUID, or a host. A row's rate is
     * shared rail by rail if both ends have equally many links, and else evenly among all pairs. What a port sends to
     * itself never enters the fabric, and is left out.
     *
     * @throws IllegalArgumentException naming the ends that are unknown, ambiguous or without a cable
     */
    public Demand resolve(Topology topology, Hosts hosts) {
        int[][] links = new Endpoints(topology, hosts).linksOfAll(names, "the demand does not fit the topology");
        Demand.Builder flows = new Demand.Builder();
        long room = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_FLOW;
        for (int row = 0; row < size(); row++) {
            int[] from = links[rows.source(row)];
            int[] to = links[rows.destination(row)];
            boolean byRail = from.length == to.length;
            long pairs = byRail ? from.length : (long) from.length * to.length;
            room -= pairs;
            if (room < 0) {
                throw new IllegalArgumentException("the demand has more flows between adapters than fit in memory");
            }
            for (int pair = 0; pair < pairs; pair++) {
                int source = from[byRail ? pair : pair / to.length];
                int destination = to[pair % to.length];
                if (source != destination) {
                    flows.add(source, destination, rows.gbps(row) / pairs, job(row));
                }
            }
        }
        return flows.build();
    }

    private String job(int row) {
        return rows.jobs().get(rows.job(row));
    }

    /** Collects rows in order. */
    public static final class Builder {
        private final Map<String, Integer> names = new LinkedHashMap<>();
        private final Demand.Builder rows = new Demand.Builder();

        public Builder add(String source, String destination, double gbps, String job) {
            Demand.checkRate(gbps);
            rows.add(indexOf(source), indexOf(destination), gbps, job);
            return this;
        }

        private int indexOf(String name) {
            return names.computeIfAbsent(name, key -> names.size());
        }

        public NamedDemand build() {
            return new NamedDemand(List.copyOf(names.keySet()), rows.build());
        }
    }
}
