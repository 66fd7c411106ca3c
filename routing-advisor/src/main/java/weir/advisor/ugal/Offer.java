package weir.advisor.ugal;

import weir.advisor.AdviceException;
import weir.analytics.demand.DemandEstimate;
import weir.fabric.demand.Demand;
import weir.fabric.demand.MessageTrace;
import weir.fabric.demand.SwitchTraffic;
import weir.fabric.topology.Topology;
import weir.simulator.flit.Network;
import weir.simulator.messages.Placement;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;
import weir.simulator.traffic.Matrix;
import weir.simulator.traffic.TrafficPattern;

/**
 * Traffic as the simulator takes it. What was observed becomes steady traffic at its mean rates, so its bursts and
 * its order are lost.
 *
 * @param load the busiest terminal's flits a cycle
 */
public record Offer(TrafficPattern pattern, double load) {
    /**
     * A fabric's given or estimated demand, whose links are those of the fabric's topology. A flit a cycle is the rate
     * of its fastest link. Flows outside its largest connected part are left out.
     *
     * @throws AdviceException if there are no flows, or no link's rate is known
     */
    public static Offer of(Cabled fabric, Demand demand) {
        if (Double.isNaN(fabric.fastestGbps())) {
            throw new AdviceException("No link's rate is known in " + fabric.name() + ", so Gb/s are no load.");
        }
        Matrix.Builder rates = new Matrix.Builder(fabric.network().terminals());
        boolean any = false;
        for (int flow = 0; flow < demand.size(); flow++) {
            int source = fabric.terminal(demand.source(flow));
            int destination = fabric.terminal(demand.destination(flow));
            if (source != Topology.ABSENT && destination != Topology.ABSENT && demand.gbps(flow) > 0) {
                rates.add(source, destination, demand.gbps(flow) / fabric.fastestGbps());
                any = true;
            }
        }
        if (!any) {
            throw new AdviceException("No traffic is known on " + fabric.name()
                    + ". The demand is estimated from counters of a busy fabric, with its forwarding tables.");
        }
        return of(rates.build());
    }

    /** The estimate's flows at the mean rates that they carried. What they want is a rate within their bursts. */
    public static Offer of(Cabled fabric, DemandEstimate estimate) {
        Demand flows = estimate.wanted();
        Demand.Builder carried = new Demand.Builder();
        for (int flow = 0; flow < flows.size(); flow++) {
            carried.add(flows.source(flow), flows.destination(flow), estimate.deliveredGbps()[flow], "");
        }
        return of(fabric, carried.build());
    }

    /**
     * Messages at their mean rates between the first and the last.
     *
     * @param gbps the rate of a flit a cycle
     */
    public static Offer of(Shape shape, MessageTrace messages, double gbps) {
        if (messages.spanNanos() == 0) {
            throw new AdviceException("The messages all have the same time, and so no rate.");
        }
        Placement placement = Placement.of(messages, shape);
        double linkBytes = gbps / Byte.SIZE * (double) messages.spanNanos();
        Matrix.Builder rates = new Matrix.Builder(shape.network().terminals());
        for (int message = 0; message < messages.size(); message++) {
            rates.add(
                    placement.source(message),
                    placement.destination(message),
                    (double) messages.bytes(message) / linkBytes);
        }
        return of(rates.build());
    }

    /**
     * Exact traffic between routers, spread evenly over the terminals of each.
     *
     * @param routers for each of the traffic's switches, its router or {@link Topology#ABSENT}
     * @param gbps the rate of a flit a cycle
     */
    public static Offer of(Network network, SwitchTraffic traffic, int[] routers, double gbps) {
        double linkBytes = gbps / Byte.SIZE * (double) traffic.span().lengthNanos();
        RouterRates rates =
                new RouterRates(network, routers, (from, to) -> (double) traffic.bytes(from, to) / linkBytes);
        return new Offer(rates, rates.load());
    }

    private static Offer of(Matrix matrix) {
        return new Offer(matrix, matrix.load());
    }
}
