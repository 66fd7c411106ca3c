package weir.analytics.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import weir.analytics.congestion.Root;
import weir.analytics.demand.DemandEstimate;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.Route;
import weir.fabric.topology.Topology;

/**
 * Which job uses which link. A job's own cables are known; the rest follows its estimated flows along the routes, where
 * the estimate is trusted. Each question is linear in the hops of the flows that it concerns.
 */
public final class Usage {
    private final Topology topology;
    private final DemandEstimate estimate;
    private final Demand flows;
    private final Forwarding routes;
    private final Hosts hosts;
    private final Map<String, Job> running = new LinkedHashMap<>();

    public Usage(Diagnosis diagnosis, Forwarding routes, Hosts hosts) {
        this.routes = routes;
        this.hosts = hosts;
        topology = diagnosis.topology();
        estimate = diagnosis.demand();
        flows = estimate.wanted();
        diagnosis.verdicts().forEach(verdict -> running.put(verdict.job().id(), verdict.job()));
    }

    /** The links on a job's paths, with the Gb/s that it put on each: NaN on its own cables if its flows are unknown. */
    public Optional<Map<Integer, Double>> linksOf(String jobId) {
        Job job = running.get(jobId);
        if (job == null) {
            return Optional.empty();
        }
        int[] own = usableFlows()
                .filter(flow -> estimate.jobOf(flow).id().equals(jobId))
                .toArray();
        double[] gbps = new double[topology.linkCount()];
        BitSet used = new BitSet();
        ownLinks(job).forEach(used::set);
        for (int flow : own) {
            double delivered = estimate.deliveredGbps()[flow];
            gbps[flows.source(flow)] += delivered;
            Route route = route(flow);
            for (int hop = 0; hop < route.links().length; hop++) {
                gbps[route.links()[hop]] += delivered * route.shares()[hop];
                used.set(route.links()[hop]);
            }
        }
        Map<Integer, Double> links = new LinkedHashMap<>();
        used.stream().forEach(link -> links.put(link, own.length == 0 ? Double.NaN : gbps[link]));
        return Optional.of(links);
    }

    /** The flows over a link, largest first, each with the part of it that takes this link. */
    public List<Root.Flow> flowsOver(int link) {
        List<Root.Flow> over = new ArrayList<>();
        usableFlows().forEach(flow -> {
            double gbps = estimate.deliveredGbps()[flow] * share(flow, link);
            if (gbps > 0) {
                DemandEstimate.JobTraffic job = estimate.jobOf(flow);
                over.add(
                        new Root.Flow(flows.source(flow), flows.destination(flow), gbps, job.listed() ? job.id() : ""));
            }
        });
        over.sort(Comparator.comparingDouble(Root.Flow::gbps).reversed());
        return over;
    }

    /** The jobs that run on the host at either end of a link, whatever is known of their flows. */
    public List<Job> jobsAt(int link) {
        return running.values().stream()
                .filter(job -> !topology.isTrunk(link) && ownLinks(job).anyMatch(own -> own == link))
                .toList();
    }

    /** How many running jobs may use any link unseen, because their flows are unknown. */
    public int untracedJobs() {
        Set<String> traced = estimate.jobs().stream()
                .filter(DemandEstimate.JobTraffic::isTrusted)
                .map(DemandEstimate.JobTraffic::id)
                .collect(Collectors.toSet());
        return (int)
                running.keySet().stream().filter(id -> !traced.contains(id)).count();
    }

    /** The estimate may be older than the window, and hold jobs that have ended since. */
    private IntStream usableFlows() {
        return IntStream.range(0, flows.size()).filter(flow -> {
            DemandEstimate.JobTraffic job = estimate.jobOf(flow);
            return job.isTrusted() && (!job.listed() || running.containsKey(job.id()));
        });
    }

    private IntStream ownLinks(Job job) {
        return job.hosts().stream()
                .flatMap(host -> hosts.adaptersOf(host).stream())
                .flatMapToInt(topology::links)
                .flatMap(link -> IntStream.of(link, topology.reverse(link)));
    }

    private double share(int flow, int link) {
        if (!topology.isSwitch(topology.source(link))) {
            return flows.source(flow) == link ? 1 : 0;
        }
        Route route = route(flow);
        for (int hop = 0; hop < route.links().length; hop++) {
            if (route.links()[hop] == link) {
                return route.shares()[hop];
            }
        }
        return 0;
    }

    private Route route(int flow) {
        return routes.between(topology.target(flows.source(flow)), flows.destination(flow));
    }
}
