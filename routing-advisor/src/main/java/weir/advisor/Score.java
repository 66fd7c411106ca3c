package weir.advisor;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/**
 * How a demand fares on some routes. A flow is slowed by the most overloaded link on its way, and a job runs at the
 * pace of its slowest flow.
 *
 * @param worstLoad what is offered to the fullest link between switches, over its rate; above 1 is congestion
 * @param jobSpeed the jobs' speeds, weighted by their traffic; 1 means that the network holds none back
 * @param speedByJob one over each job's stretch, at the cautious end of its range; 0 if a flow is not delivered
 * @param bestSpeedByJob the other end of that range
 */
public record Score(
        double worstLoad, double jobSpeed, Map<String, Double> speedByJob, Map<String, Double> bestSpeedByJob) {
    public Score {
        bestSpeedByJob = Objects.requireNonNullElse(bestSpeedByJob, speedByJob); // Schema 9 stored no ranges.
    }

    public Score(double worstLoad, double jobSpeed, Map<String, Double> speedByJob) {
        this(worstLoad, jobSpeed, speedByJob, speedByJob);
    }

    public Score atBest(Map<String, Double> speeds) {
        return new Score(worstLoad, jobSpeed, speedByJob, speeds);
    }

    public static Score of(Forwarding routes, Demand demand) {
        return of(routes, demand, new double[routes.topology().linkCount()]);
    }

    /** @param background each link's load from other traffic, as a share of its rate */
    public static Score of(Forwarding routes, Demand demand, double[] background) {
        Topology topology = routes.topology();
        double[] load = loads(routes, demand);
        Arrays.setAll(load, link -> load[link] + background[link]);
        double[] speed = new double[demand.jobs().size()];
        Arrays.fill(speed, 1);
        for (int flow = 0; flow < demand.size(); flow++) {
            Route route = routes.between(topology.target(demand.source(flow)), demand.destination(flow));
            double worst = Math.max(1, load[demand.source(flow)]);
            for (int link : route.links()) {
                worst = Math.max(worst, load[link]);
            }
            int job = demand.job(flow);
            speed[job] = Math.min(speed[job], route.isDelivered() ? 1 / worst : 0);
        }
        return of(topology, demand, load, speed);
    }

    /** From the load of each link and the speed of each of the demand's jobs. */
    public static Score of(Topology topology, Demand demand, double[] load, double[] speed) {
        Map<String, Double> byJob = new LinkedHashMap<>();
        IntStream.range(0, speed.length).forEach(job -> byJob.put(demand.jobs().get(job), speed[job]));
        double worstLoad = IntStream.range(0, load.length)
                .filter(topology::isTrunk)
                .mapToDouble(link -> load[link])
                .max()
                .orElse(0);
        return weighted(worstLoad, byJob, demand);
    }

    /** A score of these jobs alone, each counting by its traffic in the demand. */
    public static Score weighted(double worstLoad, Map<String, Double> speeds, Demand demand) {
        return new Score(worstLoad, mean(speeds, gbpsByJob(demand)), speeds);
    }

    static Map<String, Double> gbpsByJob(Demand demand) {
        double[] gbps = new double[demand.jobs().size()];
        IntStream.range(0, demand.size()).forEach(flow -> gbps[demand.job(flow)] += demand.gbps(flow));
        Map<String, Double> byJob = new LinkedHashMap<>();
        IntStream.range(0, gbps.length).forEach(job -> byJob.put(demand.jobs().get(job), gbps[job]));
        return byJob;
    }

    static double mean(Map<String, Double> speeds, Map<String, Double> weights) {
        double total = 0;
        double reached = 0;
        for (Map.Entry<String, Double> job : weights.entrySet()) {
            Double speed = speeds.get(job.getKey());
            if (speed != null) {
                total += job.getValue();
                reached += job.getValue() * speed;
            }
        }
        return total == 0 ? 1 : reached / total;
    }

    /** What is offered to each link, over its rate. A link of unknown rate has load 0. */
    public static double[] loads(Forwarding routes, Demand demand) {
        Topology topology = routes.topology();
        double[] gbps = new double[topology.linkCount()];
        for (int flow = 0; flow < demand.size(); flow++) {
            gbps[demand.source(flow)] += demand.gbps(flow);
            routes.carry(topology.target(demand.source(flow)), demand.destination(flow), demand.gbps(flow), gbps);
        }
        Arrays.setAll(gbps, link -> topology.rate(link).isKnown() ? gbps[link] / topology.gbps(link) : 0);
        return gbps;
    }
}
