package weir.advisor.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import weir.advisor.AdviceException;
import weir.advisor.LinkLoads;
import weir.advisor.Progress;
import weir.advisor.Score;
import weir.advisor.balance.Bundles;
import weir.advisor.balance.Rebalancer;
import weir.advisor.check.Checker;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.advisor.fresh.FreshTables;
import weir.advisor.general.RouteRepair;
import weir.advisor.general.Shapes;
import weir.advisor.routes.RouteAdvice.Outcome;
import weir.advisor.stages.Stages;
import weir.analytics.Scenario;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.demand.Demand;
import weir.fabric.demand.Roles;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class RouteAdvisorTest {
    private final Topology tree = FatTree.twoLevel(8, 8, 8).build();
    private final ForwardingTables plain = UpDownTables.shuffled(tree, 1);

    private static int adapter(Topology topology, String host) {
        return topology.firstLink(
                new Hosts(topology, HostRule.DEFAULT).adaptersOf(host).get(0));
    }

    private static List<List<String>> rings(long seed, int hosts, int size) {
        List<String> all = new ArrayList<>(gpus(IntStream.rangeClosed(1, hosts).toArray()));
        Collections.shuffle(all, new Random(seed));
        return IntStream.range(0, hosts / size)
                .mapToObj(job -> all.subList(job * size, (job + 1) * size))
                .toList();
    }

    private static Demand demand(Topology topology, List<List<String>> rings) {
        Demand.Builder demand = new Demand.Builder();
        for (List<String> ring : rings) {
            for (int rank = 0; rank < ring.size(); rank++) {
                demand.add(
                        adapter(topology, ring.get(rank)),
                        adapter(topology, ring.get((rank + 1) % ring.size())),
                        400,
                        ring.get(0));
            }
        }
        return demand.build();
    }

    private static RouteAdvice advise(
            Topology topology, ForwardingTables inForce, Demand demand, List<Frame> frames, int maxChanges) {
        return RouteAdvisor.advise(
                new RouteRequest(topology, Roles.NONE, HostRule.DEFAULT, inForce, demand, frames, maxChanges),
                Progress.UNHEARD);
    }

    private RouteAdvice advise(ForwardingTables inForce, Demand demand) {
        return advise(tree, inForce, demand, List.of(), Integer.MAX_VALUE);
    }

    @Property(seed = "1", tries = 10)
    void ringsOnATreeGetFullSpeedFromSafeTablesThatThenNeedNoMore(@ForAll long seed, @ForAll boolean threeLevels) {
        Topology topology = threeLevels ? FatTree.threeLevel(4, 4, 4, 4, 4).build() : tree;
        Demand demand = demand(topology, rings(seed, 64, 8).subList(0, 6));
        RouteAdvice advice =
                advise(topology, UpDownTables.shuffled(topology, seed), demand, List.of(), Integer.MAX_VALUE);

        assertThat(advice.before().jobSpeed()).isLessThan(1);
        assertThat(advice.after().jobSpeed()).isCloseTo(1, within(1e-6));
        assertThat(advice.changes())
                .hasSize((int) advice.changedEntries())
                .anyMatch(change -> change.reason().contains("00% of its rate"));
        assertThat(advice.safety().creditLoopAnywhere()).isFalse();
        assertThat(advice.transition().newlyUnreachable()).isZero();
        RouteAdvice again = advise(topology, advice.tables(), demand, List.of(), Integer.MAX_VALUE);
        assertThat(again.outcome()).isEqualTo(Outcome.NOTHING_TO_GAIN);
        assertThat(again.tables()).isEqualTo(advice.tables());
    }

    @Test
    void oneCollisionTakesOneEntry() {
        Demand demand = new Demand.Builder()
                .add(adapter(tree, "gpu-001"), adapter(tree, "gpu-009"), 400, "a")
                .add(adapter(tree, "gpu-002"), adapter(tree, "gpu-017"), 400, "b")
                .build();
        RouteAdvice advice = advise(UpDownTables.of(tree), demand);
        assertThat(advice.changedEntries()).isOne();
        assertThat(advice.before().speedByJob()).containsOnly(entry("a", 0.5), entry("b", 0.5));
        assertThat(advice.after().worstLoad()).isEqualTo(1);
    }

    @Property(seed = "1", tries = 8)
    void neverChangesMoreThanAllowed(@ForAll @IntRange(max = 12) int allowed) {
        RouteAdvice advice = advise(tree, plain, demand(tree, rings(3, 64, 4)), List.of(), allowed);
        assertThat(advice.changedEntries()).isLessThanOrEqualTo(allowed);
        assertThat(advice.after().jobSpeed())
                .isGreaterThanOrEqualTo(advice.before().jobSpeed());
    }

    @Test
    void saysThatRoutingCannotHelpAHostsOwnLink() {
        Demand incast = new Demand.Builder()
                .add(adapter(tree, "gpu-002"), adapter(tree, "gpu-001"), 400, "a")
                .add(adapter(tree, "gpu-003"), adapter(tree, "gpu-001"), 400, "a")
                .build();
        RouteAdvice advice = advise(plain, incast);
        assertThat(advice.outcome()).isEqualTo(Outcome.ROUTING_CANNOT_HELP);
        assertThat(advice.changedEntries()).isZero();
        assertThat(String.join(" ", advice.notes())).contains("gpu-001");
    }

    @Test
    void tablesWithRoutesOnADeadCableAreMendedAndThenRebalanced() {
        Topology cut = tree.without(List.of(Cabling.port(tree, "leaf-01", "spine-01")));
        RouteAdvice advice =
                advise(cut, plain, demand(cut, rings(2, 64, 8).subList(0, 3)), List.of(), Integer.MAX_VALUE);
        assertThat(advice.safety().isSafe()).isTrue();
        assertThat(advice.changes())
                .hasSize((int) advice.changedEntries())
                .anyMatch(change -> change.reason().contains("no longer arrives"));
        assertThat(advice.after().jobSpeed()).isCloseTo(1, within(1e-6));
    }

    @Test
    void aFabricThatSplitUnderItsTablesIsRefusedByName() {
        Topology split = tree.without(IntStream.rangeClosed(1, 8)
                .mapToObj(spine -> Cabling.port(tree, "leaf-01", "spine-0" + spine))
                .toList());
        for (Demand demand : List.of(Demand.NONE, demand(split, rings(2, 64, 8)))) {
            assertThatThrownBy(() -> advise(split, plain, demand, List.of(), Integer.MAX_VALUE))
                    .isInstanceOf(AdviceException.class)
                    .hasMessageContainingAll("split", "leaf-01");
        }
    }

    @Test
    void fillingInATableThatStopsEarlyLeavesKnownEntriesAlone() {
        Guid leaf = Cabling.port(tree, "leaf-01", "spine-01").guid();
        Guid spine = Cabling.port(tree, "spine-01", "leaf-01").guid();
        Guid otherSpine = Cabling.port(tree, "spine-02", "leaf-01").guid();
        int lid = tree.node(otherSpine).orElseThrow().lid(0).orElseThrow().value();
        ForwardingTable whole = plain.of(leaf).orElseThrow();
        ForwardingTable.Builder partial = new ForwardingTable.Builder();
        IntStream.range(1, lid).forEach(known -> partial.route(known, whole.port(known)));
        Map<Guid, ForwardingTable> dumped = new HashMap<>(plain.bySwitch());
        dumped.put(leaf, partial.build());
        // OpenSM's ftree leaves spines without routes to each other.
        ForwardingTable.Builder withoutRoute = plain.of(spine).orElseThrow().toBuilder();
        dumped.put(spine, withoutRoute.route(lid, ForwardingTable.NO_ROUTE).build());

        RouteAdvice advice = advise(tree, new ForwardingTables(dumped), demand(tree, rings(3, 64, 4)), List.of(), 0);

        assertThat(advice.changedEntries()).isZero();
        assertThat(advice.tables().of(leaf).orElseThrow().lidLimit()).isEqualTo(whole.lidLimit());
    }

    @Test
    void theTablesToGoBackToHoldTheLidThatTheDumpLeftOut() {
        Map<Guid, ForwardingTable> dumped = new HashMap<>();
        plain.bySwitch().forEach((guid, whole) -> {
            ForwardingTable.Builder partial = new ForwardingTable.Builder();
            IntStream.range(1, whole.lidLimit() - 1).forEach(lid -> partial.route(lid, whole.port(lid)));
            dumped.put(guid, partial.build());
        });

        ForwardingTables previous = advise(new ForwardingTables(dumped), demand(tree, rings(3, 64, 4)))
                .previous();

        assertThat(Checker.check(tree, previous).unchecked()).isEmpty();
        assertThat(Checker.check(tree, previous).unreachableAnywhere()).isZero();
        assertThat(Changes.count(new ForwardingTables(dumped), previous)).isZero();
    }

    @Test
    void aRepairThatCouldCircleInOneStepIsOfferedInStagesOfWhichTheFirstJoinsAllHosts() {
        Topology cut = tree.without(List.of(Cabling.port(tree, "leaf-01", "spine-01")));
        ForwardingTables inForce = UpDownTables.of(tree);

        RouteAdvice advice = RouteAdvisor.advise(
                new RouteRequest(cut, Roles.NONE, HostRule.DEFAULT, inForce, Demand.NONE, List.of(), Integer.MAX_VALUE),
                Progress.UNHEARD);

        assertThat(Checker.transition(cut, inForce, advice.tables()).hazards()).isNotEmpty();
        assertThat(advice.transition()).isEqualTo(new Transition(0, List.of(), 2, Safety.CreditLoop.NONE));
        assertThat(Checker.check(
                                cut,
                                Stages.mending(cut, inForce, advice.tables()).get(0))
                        .isSafe())
                .isTrue();
    }

    @Property(seed = "1", tries = 60)
    void onAnyFabricAdviceComesWithItsSafeStages(@ForAll long seed) {
        Random random = new Random(seed);
        Topology topology = Shapes.random(random);
        Topology worn = Shapes.without(topology, node -> false, cable -> random.nextInt(3) == 0);
        ForwardingTables inForce =
                RouteRepair.of(topology, Shapes.fresh(worn), Shapes.weights(topology), Progress.UNHEARD);

        RouteAdvice advice = advise(topology, inForce, Demand.NONE, List.of(), Integer.MAX_VALUE);

        assertThat(Stages.between(topology, inForce, advice.tables()).orElseThrow())
                .hasSize(advice.transition().stages())
                .hasSizeLessThanOrEqualTo(16);
    }

    @Test
    void givenFlowsToAnAggregationNodeAreLoadThatStaysWhereItIs() {
        TestFabric fabric =
                TestFabric.tree(1, 2, 2).add("sharp", NodeKind.AGGREGATION_NODE).cable("spine0", "sharp");
        Topology topology = fabric.topology();
        Demand demand = new Demand.Builder()
                .add(adapter(topology, "host0"), adapter(topology, "host2"), 100, "a")
                .add(adapter(topology, "host1"), topology.link(fabric.port("sharp", 1)), 50, "a")
                .build();

        RouteAdvice advice = advise(topology, Shapes.fresh(topology), demand, List.of(), Integer.MAX_VALUE);

        assertThat(advice.before().worstLoad()).isCloseTo(0.75, within(1e-9));
        assertThat(advice.notes()).anyMatch(note -> note.contains("1 flow from or to aggregation nodes"));
    }

    @Test
    void measuredTrafficToAggregationNodesAndRoutersIsBackgroundAndNoFlow() {
        TestFabric fabric = TestFabric.tree(1, 3, 2)
                .add("sharp", NodeKind.AGGREGATION_NODE)
                .cable("spine0", "sharp")
                .add("gateway", NodeKind.ROUTER)
                .cable("leaf2", "gateway");
        Topology topology = fabric.topology();
        ForwardingTables tables = Shapes.fresh(topology);
        int sharp = topology.link(fabric.port("sharp", 1));
        int gateway = topology.link(fabric.port("gateway", 1));
        List<Frame> frames = IntStream.range(0, 24)
                .mapToObj(frame -> {
                    double gbps = 30 + 20 * (frame % 3);
                    Demand sent = new Demand.Builder()
                            .add(adapter(topology, "host0"), sharp, gbps, "")
                            .add(adapter(topology, "host0"), adapter(topology, "host2"), gbps, "")
                            .add(gateway, adapter(topology, "host3"), 20 + 15 * (frame % 4), "")
                            .build();
                    double[] load = Score.loads(Forwarding.of(topology, tables, RoutingMode.STATIC), sent);
                    return new Frame(
                            new FabricState(topology, tables, new JobList(List.of())),
                            frame * Nanos.PER_SECOND,
                            (frame + 1) * Nanos.PER_SECOND,
                            Shares.of(load, 1),
                            Shares.of(new double[load.length], 1));
                })
                .toList();
        RouteRequest request = new RouteRequest(
                topology, Roles.NONE, HostRule.DEFAULT, tables, Demand.NONE, frames, Integer.MAX_VALUE);

        Traffic traffic = Traffic.of(request, Progress.UNHEARD);

        assertThat(traffic.demand().size()).isOne();
        assertThat(traffic.demand().destination(0)).isEqualTo(adapter(topology, "host2"));
        assertThat(traffic.background()[topology.link(fabric.port("leaf0", 3))]).isGreaterThanOrEqualTo(0.25);
        assertThat(traffic.background()[topology.link(fabric.port("leaf2", 3))]).isGreaterThanOrEqualTo(0.2);
        assertThat(RouteAdvisor.advise(request, Progress.UNHEARD).safety().unreachableAnywhere())
                .isZero();
    }

    @Test
    void fromCountersAloneRingsInAnyOrderReachFullSpeedWithinThreeRounds() {
        List<List<String>> rings = rings(5, 64, 16).subList(0, 3);
        Scenario scenario = Scenario.withTables(tree, plain, 1);
        for (int job = 0; job < rings.size(); job++) {
            scenario.start(
                    Workload.ring("job" + job, rings.get(job)).alternating(4 + 2 * job, 5),
                    rings.get(job).stream().sorted().toList());
        }
        ForwardingTables tables = plain;
        for (int round = 0; round < 3; round++) {
            tables = advise(tree, tables, Demand.NONE, scenario.run(25).frames(), Integer.MAX_VALUE)
                    .tables();
            scenario.reroute(tables);
        }
        assertThat(Score.of(Forwarding.of(tree, plain, RoutingMode.STATIC), demand(tree, rings))
                        .jobSpeed())
                .isLessThanOrEqualTo(0.5);
        assertThat(Score.of(Forwarding.of(tree, tables, RoutingMode.STATIC), demand(tree, rings))
                        .jobSpeed())
                .isGreaterThan(0.95);
    }

    @Test
    void whereSeveralOrdersFitTheTrueOneGainsAndLiesInThePredictedRange() {
        List<String> ring = rings(5, 64, 32).get(0);
        List<Frame> frames = Scenario.withTables(tree, plain, 1)
                .start(Workload.ring("job", ring), ring.stream().sorted().toList())
                .run(10)
                .frames();

        RouteAdvice advice = advise(tree, plain, Demand.NONE, frames, Integer.MAX_VALUE);

        Demand truth = demand(tree, List.of(ring));
        assertThat(Score.of(Forwarding.of(tree, advice.tables(), RoutingMode.STATIC), truth)
                        .jobSpeed())
                .isGreaterThan(Score.of(Forwarding.of(tree, plain, RoutingMode.STATIC), truth)
                        .jobSpeed())
                .isBetween(
                        advice.after().speedByJob().get("job") - 0.01,
                        advice.after().bestSpeedByJob().get("job") + 0.01);
    }

    @Test
    void aSteadyJobOfNoKnownPatternIsLeftAlone() {
        List<String> ring = rings(5, 64, 32).get(0);
        List<String> second = new ArrayList<>(ring);
        Collections.shuffle(second, new Random(1));
        Scenario scenario = Scenario.withTables(tree, plain, 1)
                .start(
                        Workload.ring("job", ring).at(200),
                        ring.stream().sorted().toList());
        scenario.model().start(Workload.ring("job's second ring", second).at(200));
        List<Frame> frames = scenario.run(10).frames();
        RouteAdvice advice = advise(tree, plain, Demand.NONE, frames, Integer.MAX_VALUE);
        assertThat(advice.outcome()).isEqualTo(Outcome.CANNOT_TELL);
        assertThat(advice.tables()).isEqualTo(plain);
    }

    @Test
    void withCountersTheRolesShapeTheRoutesToIdleHostsAndNoOthers() {
        // The hosts of the last leaf are idle, and every other leaf reaches them all through one spine.
        Map<Guid, ForwardingTable> bySwitch = new HashMap<>(plain.bySwitch());
        for (int leaf = 1; leaf < 8; leaf++) {
            PortId up = Cabling.port(tree, "leaf-0" + leaf, "spine-01");
            ForwardingTable.Builder table = bySwitch.get(up.guid()).toBuilder();
            for (String host : gpus(IntStream.rangeClosed(57, 64).toArray())) {
                table.route(
                        tree.node(tree.source(adapter(tree, host)))
                                .lid(1)
                                .orElseThrow()
                                .value(),
                        up.port());
            }
            bySwitch.put(up.guid(), table.build());
        }
        ForwardingTables inForce = new ForwardingTables(bySwitch);
        List<String> ring = gpus(1, 9, 17, 25, 2, 10, 18, 26);
        List<Frame> frames = Scenario.withTables(tree, inForce, 1)
                .start(Workload.ring("job", ring).alternating(4, 5), ring)
                .run(25)
                .frames();
        Function<Roles, RouteAdvice> with = roles -> RouteAdvisor.advise(
                new RouteRequest(tree, roles, HostRule.DEFAULT, inForce, Demand.NONE, frames, Integer.MAX_VALUE),
                Progress.UNHEARD);
        RouteAdvice without = with.apply(Roles.NONE);
        RouteAdvice heavy = with.apply(new Roles(List.of(new Roles.Rule("gpu-06*", "storage", 1))));
        RouteAdvice light =
                with.apply(new Roles(List.of(new Roles.Rule("gpu-001", "gpu", 1), new Roles.Rule("*", "login", 0.01))));

        Bundles all = Bundles.allToAll(tree, FreshTables.weights(tree, Roles.NONE));
        assertThat(LinkLoads.overloaded(Rebalancer.loads(all, heavy.tables()))).isZero();
        assertThat(LinkLoads.overloaded(Rebalancer.loads(all, without.tables())))
                .isPositive();
        assertThat(heavy.changes())
                .hasSize((int) heavy.changedEntries())
                .anyMatch(change -> change.reason().contains("roles expect"));
        assertThat(heavy.loads().after()).isEqualTo(without.loads().after());
        assertThat(light.tables()).isEqualTo(without.tables());
    }

    @Test
    void freshTablesAreOfferedWhereAThinLeafFixesTheWorstLoad() {
        TestFabric fabric = TestFabric.tree(8, 8, 8).addSwitch("annex").cable("annex", "spine0");
        IntStream.range(0, 6).forEach(host -> fabric.addHost("login" + host, "annex"));
        Topology topology = fabric.topology();

        RouteAdvice advice =
                advise(topology, UpDownTables.shuffled(topology, 1), Demand.NONE, List.of(), Integer.MAX_VALUE);

        assertThat(advice.after().worstLoad()).isCloseTo(advice.before().worstLoad(), within(1e-4));
        assertThat(advice.outcome()).isEqualTo(Outcome.FRESH_TABLES);
        assertThat(LinkLoads.overloaded(topology, advice.loads().before())).isGreaterThan(10);
        assertThat(LinkLoads.overloaded(topology, advice.loads().after())).isEqualTo(2);
    }

    @Test
    void aCreditLoopOfTheTablesInForceIsToldAsTheirs() {
        // Two spines that reach each other through different leaves, and hosts that use both, wait in a circle.
        TestFabric fabric = TestFabric.tree(2, 2, 2);
        Topology topology = fabric.topology();
        Map<Guid, ForwardingTable> tables = new HashMap<>(Shapes.fresh(topology).bySwitch());
        for (int spine = 0; spine < 2; spine++) {
            int other = topology.node(fabric.guid("spine" + (1 - spine)))
                    .orElseThrow()
                    .lid(0)
                    .orElseThrow()
                    .value();
            Guid guid = fabric.guid("spine" + spine);
            tables.put(
                    guid, tables.get(guid).toBuilder().route(other, 1 + spine).build());
        }
        ForwardingTables inForce = new ForwardingTables(tables);

        RouteAdvice advice = advise(topology, inForce, Demand.NONE, List.of(), Integer.MAX_VALUE);

        assertThat(advice.safety().creditLoop()).isEqualTo(Safety.CreditLoop.WITH_SWITCHES);
        assertThat(advice.transition().creditLoopBefore()).isEqualTo(Safety.CreditLoop.WITH_SWITCHES);
        assertThat(advice.notes()).anyMatch(note -> note.contains("in force already have a credit loop"));
    }

    @Test
    void anInterruptCancelsTheRun() {
        Demand demand = demand(tree, rings(1, 64, 8));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> advise(plain, demand)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }
}
