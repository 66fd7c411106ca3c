package weir.advisor.general;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.fabric.topology.SwitchGraph;
import weir.fabric.topology.Topology;

/**
 * How full each link is, and the price of sending more over it: 1 for the hop, plus the fourth power of its load over a
 * reference load, and all the more on a slow link. The <em>strain</em> is the integral of that price, summed over the
 * links, so that lowering it flattens the worst loads first.
 */
final class LinkCosts {
    private final SwitchGraph graph;
    private final double[] slowness;
    private final double[] load;
    private double perReference = 1;

    LinkCosts(SwitchGraph graph) {
        this.graph = graph;
        Topology topology = graph.topology();
        double[] known = IntStream.range(0, topology.linkCount())
                .filter(graph::joinsTwoSwitches)
                .mapToDouble(topology::gbps)
                .filter(gbps -> gbps > 0)
                .sorted()
                .toArray();
        // A link of unknown rate counts as a typical one.
        slowness = IntStream.range(0, topology.linkCount())
                .mapToDouble(link ->
                        known.length > 0 && topology.gbps(link) > 0 ? known[known.length / 2] / topology.gbps(link) : 1)
                .toArray();
        load = new double[topology.linkCount()];
    }

    /** Sets the load at which a link costs twice what an empty one does. */
    void referTo(double reference) {
        perReference = reference > 0 ? 1 / reference : 1;
    }

    double price(int link) {
        return 1 + slowness[link] * steep(load[link]);
    }

    private double steep(double value) {
        double relative = value * perReference;
        return relative * relative * relative * relative;
    }

    private double strain(double value) {
        return value * steep(value) / 5;
    }

    /** Adds traffic, or with a negative amount removes it, along one switch's route. Returns the rise in strain. */
    double send(int from, int[] tree, double amount) {
        double rise = 0;
        for (int link = tree[from]; amount != 0 && link >= 0; link = tree[graph.target(link)]) {
            double before = load[link];
            load[link] += amount * slowness[link];
            rise += amount + strain(load[link]) - strain(before);
        }
        return rise;
    }

    /** Adds what each switch sends along the tree. Returns the rise in strain. */
    double add(int[] tree, double[] sent) {
        double rise = 0;
        for (int at = 0; at < tree.length; at++) {
            rise += send(at, tree, sent[at]);
        }
        return rise;
    }

    /** Undoes {@link #add}. Returns the fall in strain. */
    double remove(int[] tree, double[] sent) {
        double fall = 0;
        for (int at = 0; at < tree.length; at++) {
            fall -= send(at, tree, -sent[at]);
        }
        return fall;
    }

    double worst() {
        return Arrays.stream(load).max().orElse(0);
    }
}
