package weir.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.analytics.Scenario;
import weir.analytics.demand.CollectivePattern;
import weir.analytics.demand.DemandEstimate;
import weir.fabric.demand.Demand;
import weir.fabric.jobs.HostRule;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Workload;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class RingOrderTest {
    private final Topology tree = FatTree.twoLevel(6, 4, 4).build();

    /** By receiver, the switch of the host that sends to it. That is all that tables and loads depend on. */
    private final Map<String, Integer> truth = new HashMap<>();

    private Scenario shuffledRings(long seed, boolean steady) {
        Random random = new Random(seed);
        Scenario scenario = Scenario.withTables(tree, UpDownTables.shuffled(tree, seed), seed);
        List<String> hosts = new ArrayList<>(gpus(IntStream.rangeClosed(1, 24).toArray()));
        Collections.shuffle(hosts, random);
        for (int job = 0; job < 3; job++) {
            List<String> ranks = List.copyOf(hosts.subList(8 * job, 8 * job + 8));
            Workload ring = Workload.ring("job" + job, ranks);
            scenario.start(
                    steady ? ring : ring.alternating(3 + 6 * random.nextDouble(), 3 + 6 * random.nextDouble()),
                    ranks.stream().sorted().toList());
            IntStream.range(0, 8).forEach(rank -> truth.put(ranks.get((rank + 1) % 8), switchOf(ranks.get(rank))));
        }
        return scenario;
    }

    private int switchOf(String host) {
        return tree.target(IntStream.range(0, tree.linkCount())
                .filter(link -> hostOf(link).equals(host))
                .findFirst()
                .orElseThrow());
    }

    private String hostOf(int link) {
        return tree.node(tree.source(link)).name().split(" ", -1)[0];
    }

    private IntStream rightFlows(Demand demand) {
        return IntStream.range(0, demand.size())
                .filter(flow -> truth.get(hostOf(demand.destination(flow))) == tree.target(demand.source(flow)));
    }

    private static DemandEstimate estimate(Scenario scenario, int orders) {
        return new Diagnostician(HostRule.DEFAULT).estimate(scenario.frames(), RoutingMode.STATIC, orders);
    }

    @Property(seed = "1", tries = 8)
    void everyTrueFlowIsInSomeOrderThatIsDrawn(@ForAll long seed, @ForAll boolean steady) {
        DemandEstimate estimate = estimate(shuffledRings(seed, steady).run(16), 24);

        assertThat(estimate.fit()).isGreaterThan(0.99);
        assertThat(estimate.jobs())
                .allMatch(job -> job.isTrusted() && job.pattern() == CollectivePattern.REORDERED_RING);
        assertThat(estimate.otherOrders().stream()
                        .flatMap(order -> rightFlows(order).mapToObj(flow -> hostOf(order.destination(flow)))))
                .containsAll(truth.keySet());
    }

    @Property(seed = "1", tries = 6)
    void otherTablesSettleTheOrder(@ForAll long seed) {
        Scenario scenario = shuffledRings(seed, false).run(16);
        for (int round = 1; round <= 3; round++) {
            scenario.reroute(UpDownTables.shuffled(tree, seed + round)).run(16);
        }

        Demand wanted = estimate(scenario, 0).wanted();

        assertThat(rightFlows(wanted).count()).isEqualTo(wanted.size());
    }

    @Test
    void eachAdapterSendsAndReceivesOneFlowInAll() {
        Demand wanted = estimate(shuffledRings(1, true).run(8), 0).wanted();
        double[] sent = new double[tree.linkCount()];
        double[] received = new double[tree.linkCount()];
        IntStream.range(0, wanted.size()).forEach(flow -> {
            sent[wanted.source(flow)] += wanted.gbps(flow);
            received[wanted.destination(flow)] += wanted.gbps(flow);
        });

        IntStream.range(0, tree.linkCount())
                .filter(link -> tree.isHost(tree.source(link)))
                .forEach(link -> {
                    assertThat(sent[link]).isCloseTo(tree.gbps(link), within(1.0));
                    assertThat(received[link]).isCloseTo(tree.gbps(link), within(1.0));
                });
    }

    @Test
    void aSteadyAllToAllBesideShuffledRingsIsNotTakenForOne() {
        List<String> ranks = gpus(1, 14, 6, 19, 10, 23, 2, 7);
        List<String> others = gpus(3, 4, 8, 11, 12, 15, 20, 24);
        Scenario scenario = Scenario.withTables(tree, UpDownTables.shuffled(tree, 1), 1)
                .start(Workload.ring("ring", ranks), ranks.stream().sorted().toList())
                .start(Workload.allToAll("experts", others), others);

        assertThat(estimate(scenario.run(8), 0).jobs())
                .allMatch(DemandEstimate.JobTraffic::isTrusted)
                .extracting(job -> job.pattern() == CollectivePattern.REORDERED_RING)
                .containsExactly(true, false);
    }
}
