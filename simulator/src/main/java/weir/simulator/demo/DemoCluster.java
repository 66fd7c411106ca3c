package weir.simulator.demo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Topology;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

/**
 * The demo's fabric, jobs and troubles. The seed decides where each lies. Hosts stand in eight units of 15 GPU hosts and
 * a storage host, with a leaf for each of four rails. Each trouble has units of its own, so that their trees stay apart.
 *
 * @param slowAdapter drains slowly during {@link #SLOW_DRAIN}
 * @param failingPort receives errors during {@link #CABLE_FAILURE}
 * @param fadingPort receives less and less light
 * @param script everything that is broken
 */
record DemoCluster(
        Topology topology,
        ForwardingTables tables,
        List<Booking> bookings,
        String slowAdapter,
        PortId failingPort,
        PortId fadingPort,
        List<ScriptedTrouble> script) {
    static final Recurrence SLOW_DRAIN = new Recurrence(50, 130, 300);
    static final double SLOW_DRAIN_GBPS = 130;
    static final Recurrence CABLE_FAILURE = new Recurrence(20, 150, 420);
    static final CableFault CABLE_FAULT = new CableFault(0.8, 1 / 45.0);

    private static final int UNITS = 8;
    private static final int RAILS = 4;
    private static final int UNIT_HOSTS = 16;
    private static final int SPINES = 8;
    private static final int UPLINKS_LEFT = 4;
    private static final int MOST_COLLISIONS = 3;

    static DemoCluster of(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Topology intact = FatTree.twoLevel(UNITS * RAILS, UNIT_HOSTS, SPINES)
                .cablesPerUplink(2)
                .adaptersPerHost(RAILS)
                .railOptimised()
                .storageHosts(UNITS)
                .build();
        Hosts hosts = new Hosts(intact, HostRule.DEFAULT);
        List<List<String>> units = chunks(hosts.named("gpu"), UNIT_HOSTS - 1, random);

        int shortLeaf = leaf(intact, units.get(3).get(0), random);
        Topology worn = withoutUplinks(intact, shortLeaf);
        ForwardingTables tables = UpDownTables.shuffled(worn, random.nextLong());

        List<String> scraps = join(join(units.get(0), units.get(1)), units.get(2));
        List<String> pretrain = collidingRing(worn, tables, scraps, random);
        List<String> leftOver = scraps.stream()
                .filter(host -> !pretrain.contains(host))
                .sorted()
                .toList();
        List<String> experts = join(units.get(3).subList(0, 12), units.get(4).subList(0, 12));
        List<String> speech = join(units.get(5).subList(0, 5), units.get(6).subList(0, 5));
        List<String> diffusion = units.get(5).subList(5, 15);
        List<String> ranker = units.get(6).subList(5, 13);
        List<String> evaluation = join(units.get(7).subList(0, 4), units.get(4).subList(12, 15));
        List<String> protein = units.get(7).subList(4, 14);
        List<Booking> bookings = List.of(
                new Booking(
                        "llm-70b-pretrain",
                        "ada",
                        "foundation",
                        pretrain,
                        new Recurrence(-11_400, 86_340, 86_400),
                        Workload.ring("", pretrain).alternating(0.5, 0.9),
                        Workload.checkpoint("", pretrain, hosts.named("store"))
                                .at(25)
                                .alternating(70, 12)),
                new Booking(
                        "vit-finetune",
                        "bao",
                        "vision",
                        leftOver,
                        new Recurrence(-200, 290, 330),
                        Workload.ring("", leftOver).at(90).alternating(1.3, 1.1)),
                new Booking(
                        "moe-16x-train",
                        "chidi",
                        "foundation",
                        experts,
                        new Recurrence(30, 190, 300),
                        Workload.allToAll("", experts).at(370).alternating(0.6, 1.0)),
                new Booking(
                        "speech-asr",
                        "dana",
                        "audio",
                        speech,
                        new Recurrence(-140, 260, 360),
                        Workload.ring("", speech).at(330).alternating(0.8, 1.2)),
                new Booking(
                        "diffusion-xl",
                        "bao",
                        "vision",
                        diffusion,
                        new Recurrence(-2_500, 7_140, 7_200),
                        Workload.ring("", diffusion).at(300).alternating(2.2, 1.6)),
                new Booking(
                        "ranker-daily",
                        "emil",
                        "search",
                        ranker,
                        new Recurrence(-900, 3_560, 3_600),
                        Workload.ring("", ranker).at(320).alternating(0.7, 0.9)),
                new Booking(
                        "eval-gather",
                        "ada",
                        "evaluation",
                        evaluation,
                        new Recurrence(80, 100, 270),
                        Workload.incast("", evaluation.subList(1, 7), evaluation.get(0))
                                .at(160)
                                .alternating(1.0, 1.5)),
                new Booking(
                        "protein-fold",
                        "farah",
                        "science",
                        protein,
                        new Recurrence(-60, 200, 240),
                        Workload.allToAll("", protein).at(240).alternating(3.1, 2.4)));

        PortId slowCable = busyTrunk(worn, tables, speech, random);
        String slowHost = ranker.get(random.nextInt(ranker.size()));
        int slowRail = random.nextInt(RAILS);
        PortId failingPort = busyTrunk(worn, tables, pretrain, random);
        PortId fadingPort =
                worn.portId(worn.firstLink(leaf(worn, protein.get(0), random)) + UNIT_HOSTS + random.nextInt(SPINES));
        List<ScriptedTrouble> script = List.of(
                at(
                        "collidingRoutes",
                        worn,
                        IntStream.of(alone(worn, tables, pretrain).bottlenecks())),
                new ScriptedTrouble("degraded", List.of(slowCable)),
                new ScriptedTrouble("symbolErrors", List.of(failingPort)),
                new ScriptedTrouble("fading", List.of(fadingPort)),
                at("tooLittleCapacity", intact, intact.links(shortLeaf).filter(intact::isTrunk)),
                at("slowHost", intact, IntStream.of(hosts.uplinks(slowHost).get(slowRail))),
                at(
                        "manySenders",
                        intact,
                        IntStream.of(hosts.uplinks(evaluation.get(0)).get(0))),
                new ScriptedTrouble("failover", List.of()));
        return new DemoCluster(
                Cabling.withRate(worn, slowCable, new LinkRate(2, LinkSpeed.NDR)),
                tables,
                bookings,
                slowHost + " mlx5_" + slowRail,
                failingPort,
                fadingPort,
                script);
    }

    private static ScriptedTrouble at(String kind, Topology topology, IntStream links) {
        return new ScriptedTrouble(kind, links.mapToObj(topology::portId).toList());
    }

    private static int leaf(Topology topology, String host, Random random) {
        return topology.target(
                new Hosts(topology, HostRule.DEFAULT).uplinks(host).get(random.nextInt(RAILS)));
    }

    /** Leaves the leaf one cable to each of a few spines. */
    private static Topology withoutUplinks(Topology topology, int leaf) {
        int firstUplink = topology.firstLink(leaf) + UNIT_HOSTS;
        int spacing = (topology.endLink(leaf) - firstUplink) / UPLINKS_LEFT;
        return topology.without(IntStream.range(firstUplink, topology.endLink(leaf))
                .filter(link -> (link - firstUplink) % spacing != 0)
                .mapToObj(topology::portId)
                .toList());
    }

    /**
     * Places a ring on scraps of three hosts, in the order in which they came free. Many such placements
     * collide on a few links, and it draws until it has one.
     */
    private static List<String> collidingRing(
            Topology topology, ForwardingTables tables, List<String> free, Random random) {
        while (true) {
            List<String> ring = chunks(free, 3, random).stream()
                    .limit(11)
                    .flatMap(List::stream)
                    .toList();
            int collisions = alone(topology, tables, ring).bottlenecks().length;
            if (collisions >= 2 && collisions <= MOST_COLLISIONS) {
                return ring;
            }
        }
    }

    /** A port between two switches that carries a flow of this ring. */
    private static PortId busyTrunk(Topology topology, ForwardingTables tables, List<String> ring, Random random) {
        Truth truth = alone(topology, tables, ring);
        int[] used = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isTrunk(link) && truth.utilization(link) > 0)
                .toArray();
        return topology.portId(used[random.nextInt(used.length)]);
    }

    private static Truth alone(Topology topology, ForwardingTables tables, List<String> ring) {
        return FlowModel.withTables(topology, tables, 0)
                .start(Workload.ring("trial", ring))
                .advance(1);
    }

    /** Runs of neighbouring hosts, in a random order. */
    private static List<List<String>> chunks(List<String> hosts, int size, Random random) {
        List<List<String>> chunks = new ArrayList<>();
        for (int from = 0; from < hosts.size(); from += size) {
            chunks.add(hosts.subList(from, from + size));
        }
        Collections.shuffle(chunks, random);
        return chunks;
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
