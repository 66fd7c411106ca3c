package weir.benchmarks.accuracy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.advisor.Progress;
import weir.advisor.routes.RouteAdvisor;
import weir.advisor.routes.RouteRequest;
import weir.analytics.report.FabricSettings;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/** One recording to simulate. The seed draws the jobs' hosts and rhythms, the tables, and the place of the fault. */
public record SimulatedCase(Tree tree, Trouble trouble, int seed) {
    private static final int INTERVALS = 24;
    private static final int WRITERS = 3;
    private static final HostRule HOSTS = FabricSettings.NONE.hostRule();

    /** Fat trees with as much capacity up as down. */
    public enum Tree {
        /** 64 adapters, four in a host. */
        TWO_LEVEL(3),
        /** 128 adapters, four in a host, each rail on leaves of its own. */
        TWO_LEVEL_RAILS(4),
        /** 64 adapters in four pods, two in a host. */
        THREE_LEVEL(4);

        private final int jobs;

        Tree(int jobs) {
            this.jobs = jobs;
        }

        /** @param thin with far fewer spines */
        Topology build(boolean thin) {
            FatTree tree = switch (this) {
                case TWO_LEVEL -> FatTree.twoLevel(8, 8, thin ? 3 : 8).adaptersPerHost(4);
                case TWO_LEVEL_RAILS ->
                    FatTree.twoLevel(16, 8, thin ? 2 : 8).adaptersPerHost(4).railOptimised();
                case THREE_LEVEL -> FatTree.threeLevel(4, 4, 4, thin ? 1 : 4, 4).adaptersPerHost(2);
            };
            return tree.build();
        }
    }

    /** What is wrong. Where the tables are not, they are made for the true flows. */
    public enum Trouble {
        CLEAN,
        /** The tables know nothing of the traffic. */
        COLLIDE,
        /** The same, and ranks are not in the job list's order. */
        SHUFFLED,
        /** As {@link #COLLIDE}, and every other job is all-to-all on each rail. */
        ALL_TO_ALL,
        /** A cable in use runs at half its rate. */
        SLOW_LINK,
        /** An adapter takes data at 30 to 60% of its rate. */
        SLOW_HOST,
        /** In the first job, three hosts write to one. */
        INCAST,
        ADAPTIVE_CLEAN,
        ADAPTIVE_SLOW_HOST,
        /** Too few spines. */
        ADAPTIVE_THIN
    }

    public static List<SimulatedCase> all(int seed) {
        return Stream.of(Tree.values())
                .flatMap(tree -> Stream.of(Trouble.values()).map(trouble -> new SimulatedCase(tree, trouble, seed)))
                .toList();
    }

    public String name() {
        return (tree + "-" + trouble + "-" + seed).replace('_', '-').toLowerCase(Locale.ROOT);
    }

    /** Runs it, and writes a folder of its name. */
    public CaseFolder recordIn(Path parent) throws IOException {
        Random random = new Random(new Random(name().hashCode()).nextLong());
        Topology topology = tree.build(trouble == Trouble.ADAPTIVE_THIN);
        Hosts hosts = new Hosts(topology, HOSTS);
        List<Job> jobs = place(hosts, random);
        Demand.Builder demand = new Demand.Builder();
        List<Rhythm> rhythms = new ArrayList<>();
        for (Job job : jobs) {
            List<String> ranks = new ArrayList<>(job.hosts());
            if (trouble == Trouble.SHUFFLED) {
                Collections.shuffle(ranks, random);
            }
            addFlows(job, ranks.stream().map(hosts::uplinks).toList(), topology, demand);
            int flits = random.nextInt(800, 1400);
            rhythms.add(new Rhythm(flits, (int) (flits * random.nextDouble(0.5, 2))));
        }
        Demand flows = demand.build();
        ForwardingTables tables = tables(topology, flows, random.nextLong());
        if (trouble == Trouble.SLOW_LINK) {
            Offered offered = new Offered(Forwarding.of(topology, tables, RoutingMode.STATIC), flows);
            int[] used = IntStream.range(0, topology.linkCount())
                    .filter(topology::isTrunk)
                    .filter(offered::isUsed)
                    .toArray();
            topology = Cabling.withRate(
                    topology, topology.portId(used[random.nextInt(used.length)]), new LinkRate(2, LinkSpeed.NDR));
        }
        FlitRun run = new FlitRun(topology, tables, flows, rhythms);
        if (trouble == Trouble.SLOW_HOST || trouble == Trouble.ADAPTIVE_SLOW_HOST) {
            int adapter = flows.destination(random.nextInt(flows.size()));
            run.slowReceiver(topology.reverse(adapter), random.nextDouble(0.3, 0.6));
        }
        KnownTruth truth = run.run(INTERVALS, random.nextLong());
        CaseFolder folder = new CaseFolder(parent.resolve(name()));
        folder.write(topology, run.sweeps(), tables, jobs, flows, truth);
        return folder;
    }

    /** Jobs of uneven sizes on hosts drawn at random. One host stays idle. */
    private List<Job> place(Hosts hosts, Random random) {
        List<String> free = new ArrayList<>(hosts.names());
        Collections.shuffle(free, random);
        free.remove(0);
        List<Job> jobs = new ArrayList<>();
        for (int job = 0; job < tree.jobs; job++) {
            int left = tree.jobs - job;
            int even = free.size() / left;
            boolean writes = trouble == Trouble.INCAST && job == 0;
            int size = writes ? WRITERS + 1 : left == 1 ? even : even + random.nextInt(-even / 3, even / 3 + 1);
            String name = writes ? "checkpoint" : trouble == Trouble.ALL_TO_ALL && job % 2 == 0 ? "experts" : "train";
            List<String> own = free.subList(0, size);
            jobs.add(new Job(
                    Integer.toString(101 + job), name, own.stream().sorted().toList()));
            own.clear();
        }
        return jobs;
    }

    /** @param ranks each rank's adapters, by rail */
    private static void addFlows(Job job, List<List<Integer>> ranks, Topology topology, Demand.Builder flows) {
        if (job.name().equals("checkpoint")) {
            for (List<Integer> writer : ranks.subList(1, ranks.size())) {
                flows.add(writer.get(0), ranks.get(0).get(0), topology.gbps(writer.get(0)), job.id());
            }
            return;
        }
        int peers = job.name().equals("experts") ? ranks.size() - 1 : 1;
        for (int rank = 0; rank < ranks.size(); rank++) {
            for (int rail = 0; rail < ranks.get(rank).size(); rail++) {
                int source = ranks.get(rank).get(rail);
                for (int peer = 1; peer <= peers; peer++) {
                    int destination = ranks.get((rank + peer) % ranks.size()).get(rail);
                    flows.add(source, destination, topology.gbps(source) / peers, job.id());
                }
            }
        }
    }

    private ForwardingTables tables(Topology topology, Demand flows, long order) {
        ForwardingTables blind = UpDownTables.shuffled(topology, order);
        return switch (trouble) {
            case ADAPTIVE_CLEAN, ADAPTIVE_SLOW_HOST, ADAPTIVE_THIN -> ForwardingTables.NONE;
            case COLLIDE, SHUFFLED, ALL_TO_ALL -> blind;
            case CLEAN, SLOW_LINK, SLOW_HOST, INCAST ->
                RouteAdvisor.advise(
                                new RouteRequest(
                                        topology, Roles.NONE, HOSTS, blind, flows, List.of(), Integer.MAX_VALUE),
                                Progress.UNHEARD)
                        .tables();
        };
    }
}
