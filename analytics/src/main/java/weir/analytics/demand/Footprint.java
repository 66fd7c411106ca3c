package weir.analytics.demand;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import weir.fabric.topology.Topology;

/** The part of a group's traffic on each link that it uses, by rising link. */
record Footprint(int[] links, double[] parts) {
    static Footprint of(double[] partByLink) {
        int count = 0;
        for (double part : partByLink) {
            count += part > 0 ? 1 : 0;
        }
        Footprint used = new Footprint(new int[count], new double[count]);
        for (int link = 0, at = 0; at < count; link++) {
            if (partByLink[link] > 0) {
                used.links[at] = link;
                used.parts[at++] = partByLink[link];
            }
        }
        return used;
    }

    double on(int link) {
        int at = Arrays.binarySearch(links, link);
        return at < 0 ? 0 : parts[at];
    }

    void addTo(double[] gbpsByLink, double gbps) {
        for (int i = 0; i < links.length; i++) {
            gbpsByLink[links[i]] += gbps * parts[i];
        }
    }

    /** The sum over links of a figure of each, weighted by this footprint. */
    double weigh(IntToDoubleFunction ofLink) {
        return IntStream.range(0, links.length)
                .mapToDouble(i -> parts[i] * ofLink.applyAsDouble(links[i]))
                .sum();
    }

    /** How much two footprints have in common, from 0 to 1: the worse of that on trunks and that on all links. */
    double overlap(Footprint other, Topology topology) {
        return Math.min(overlap(other, topology::isTrunk), overlap(other, link -> true));
    }

    private double overlap(Footprint other, IntPredicate counts) {
        double common = IntStream.range(0, links.length)
                .filter(i -> counts.test(links[i]))
                .mapToDouble(i -> Math.min(parts[i], other.on(links[i])))
                .sum();
        IntToDoubleFunction counted = link -> counts.test(link) ? 1 : 0;
        double larger = Math.max(weigh(counted), other.weigh(counted));
        return larger < 0.02 ? 1 : common / larger;
    }
}
