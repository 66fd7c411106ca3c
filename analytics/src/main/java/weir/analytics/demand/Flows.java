package weir.analytics.demand;

import java.util.Arrays;
import weir.fabric.routing.Forwarding;

/** The flows of one group of senders, each as a part of all that the group sends. */
final class Flows {
    private int size;
    private int[] sources = new int[16];
    private int[] destinations = new int[16];
    private double[] parts = new double[16];

    /** Both ends are named by the link that leaves the adapter. */
    void add(int source, int destination, double part) {
        if (part <= 0 || source == destination) {
            return;
        }
        if (size == parts.length) {
            sources = Arrays.copyOf(sources, 2 * size);
            destinations = Arrays.copyOf(destinations, 2 * size);
            parts = Arrays.copyOf(parts, 2 * size);
        }
        sources[size] = source;
        destinations[size] = destination;
        parts[size++] = part;
    }

    int size() {
        return size;
    }

    int source(int flow) {
        return sources[flow];
    }

    int destination(int flow) {
        return destinations[flow];
    }

    double part(int flow) {
        return parts[flow];
    }

    /** What they put on the links that leave switches. */
    Footprint footprint(Forwarding routes) {
        double[] load = new double[routes.topology().linkCount()];
        for (int flow = 0; flow < size; flow++) {
            routes.carry(routes.topology().target(sources[flow]), destinations[flow], parts[flow], load);
        }
        return Footprint.of(load);
    }
}
