package weir.benchmarks.accuracy;

import java.util.Arrays;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;

/** What the true flows offer to each link when all are under way, over what the link can carry. */
final class Offered {
    private static final double OVERLOADED = 1.05;

    private final Forwarding routes;
    private final Demand flows;
    private final double[] load;

    Offered(Forwarding routes, Demand flows) {
        this.routes = routes;
        this.flows = flows;
        load = new double[routes.topology().linkCount()];
        for (int flow = 0; flow < flows.size(); flow++) {
            routes.carry(entry(flow), flows.destination(flow), flows.gbps(flow), load);
        }
        Arrays.setAll(load, link -> load[link] / routes.topology().gbps(link));
    }

    /** The link carries only this share of its rate. */
    void limit(int link, double share) {
        load[link] /= share;
    }

    boolean isOverloaded(int link) {
        return load[link] > OVERLOADED;
    }

    boolean isUsed(int link) {
        return load[link] > 0;
    }

    IntStream flowsOf(String job) {
        return IntStream.range(0, flows.size())
                .filter(flow -> flows.jobs().get(flows.job(flow)).equals(job));
    }

    IntStream linksOf(int flow) {
        return Arrays.stream(
                routes.between(entry(flow), flows.destination(flow)).links());
    }

    /** The stretch that even shares of its fullest link give a job. */
    double stretch(String job) {
        return flowsOf(job)
                .flatMap(this::linksOf)
                .mapToDouble(link -> load[link])
                .reduce(1, Math::max);
    }

    boolean isFree(String job) {
        return stretch(job) <= OVERLOADED;
    }

    private int entry(int flow) {
        return routes.topology().target(flows.source(flow));
    }
}
