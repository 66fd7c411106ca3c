package weir.advisor.routes;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.advisor.Score;
import weir.analytics.demand.CollectivePattern;
import weir.analytics.demand.DemandEstimate;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;

/**
 * The demands that fit what is known. Tables are made for their mean, and judged by the worst of them.
 *
 * @param mean each flow at its rate times its chance
 * @param inDoubt whether some receiver has no one switch that clearly sends to it
 * @param sure the flows that all have in common
 * @param orders what each adds to those; empty if there is only one demand
 */
record PossibleDemands(Demand mean, boolean inDoubt, Demand sure, List<Demand> orders) {
    /** A demand that is worse than all of so many is rare. */
    static final int ORDERS = 48;

    static PossibleDemands only(Demand demand) {
        return new PossibleDemands(demand, false, demand, List.of());
    }

    /** Of the jobs that count. */
    static PossibleDemands of(DemandEstimate estimate, Predicate<DemandEstimate.JobTraffic> counts) {
        Set<String> all = ids(estimate, counts);
        Set<String> fitted = ids(estimate, job -> job.pattern() == CollectivePattern.FITTED);
        Set<String> reordered = estimate.otherOrders().stream()
                .flatMap(order -> order.jobs().stream())
                .collect(Collectors.toSet());
        Demand sure = add(new Demand.Builder(), estimate.wanted(), job -> all.contains(job) && !reordered.contains(job))
                .build();
        List<Demand> orders = estimate.otherOrders().stream()
                .map(order -> add(new Demand.Builder(), order, all::contains).build())
                .toList();

        record Flow(int source, int destination, String job) {}
        Map<Flow, Double> gbps = new LinkedHashMap<>();
        orders.forEach(order -> IntStream.range(0, order.size())
                .forEach(flow -> gbps.merge(
                        new Flow(order.source(flow), order.destination(flow), job(order, flow)),
                        order.gbps(flow) / orders.size(),
                        Double::sum)));
        Demand.Builder builder = add(new Demand.Builder(), sure, job -> true);
        gbps.forEach((flow, rate) -> builder.add(flow.source, flow.destination, rate, flow.job));
        Demand mean = builder.build();

        Map<Integer, Map<Integer, Double>> byReceiverAndSwitch = new HashMap<>();
        IntStream.range(0, mean.size())
                .filter(flow -> fitted.contains(job(mean, flow)) || reordered.contains(job(mean, flow)))
                .forEach(flow -> byReceiverAndSwitch
                        .computeIfAbsent(mean.destination(flow), key -> new HashMap<>())
                        .merge(estimate.topology().target(mean.source(flow)), mean.gbps(flow), Double::sum));
        boolean inDoubt = byReceiverAndSwitch.values().stream()
                .anyMatch(rates -> Collections.max(rates.values())
                        < 0.9
                                * rates.values().stream()
                                        .mapToDouble(each -> each)
                                        .sum());
        return new PossibleDemands(mean, inDoubt, sure, orders);
    }

    private static Set<String> ids(DemandEstimate estimate, Predicate<DemandEstimate.JobTraffic> counts) {
        return estimate.jobs().stream()
                .filter(counts)
                .map(DemandEstimate.JobTraffic::id)
                .collect(Collectors.toSet());
    }

    private static String job(Demand demand, int flow) {
        return demand.jobs().get(demand.job(flow));
    }

    private static Demand.Builder add(Demand.Builder to, Demand flows, Predicate<String> ofJob) {
        IntStream.range(0, flows.size())
                .filter(flow -> ofJob.test(job(flows, flow)))
                .forEach(flow ->
                        to.add(flows.source(flow), flows.destination(flow), flows.gbps(flow), job(flows, flow)));
        return to;
    }

    /** Each figure at its worst under any of the demands, and each job's best speed too. */
    Score score(Forwarding routes, double[] background) {
        if (orders.isEmpty()) {
            return Score.of(routes, sure, background);
        }
        double worstLoad = 0;
        double jobSpeed = 1;
        Map<String, Double> slowest = new LinkedHashMap<>();
        Map<String, Double> fastest = new LinkedHashMap<>();
        for (Demand order : orders) {
            Demand whole = add(add(new Demand.Builder(), sure, job -> true), order, job -> true)
                    .build();
            Score score = Score.of(routes, whole, background);
            worstLoad = Math.max(worstLoad, score.worstLoad());
            jobSpeed = Math.min(jobSpeed, score.jobSpeed());
            score.speedByJob().forEach((job, speed) -> {
                slowest.merge(job, speed, Math::min);
                fastest.merge(job, speed, Math::max);
            });
        }
        return new Score(worstLoad, jobSpeed, slowest, fastest);
    }
}
