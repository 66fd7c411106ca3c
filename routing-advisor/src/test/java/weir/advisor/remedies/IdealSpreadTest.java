package weir.advisor.remedies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weir.advisor.Score;
import weir.fabric.TestFabric;
import weir.fabric.demand.Demand;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;

class IdealSpreadTest {
    @Property(seed = "1", tries = 60)
    void agreesWithTheScoreOfAdaptiveRoutes(@ForAll long seed) {
        Random random = new Random(seed);
        TestFabric fabric = new TestFabric();
        int switches = 2 + random.nextInt(8);
        for (int node = 0; node < switches; node++) {
            fabric.addSwitch("s" + node).addHost("a" + node, "s" + node).addHost("b" + node, "s" + node);
        }
        for (int cable = random.nextInt(3 * switches); cable > 0; cable--) {
            int from = random.nextInt(switches);
            int to = (from + 1 + random.nextInt(switches - 1)) % switches;
            fabric.cable("s" + from, "s" + to, LinkRate.parse(random.nextBoolean() ? "4xHDR" : "1xHDR"));
        }
        Topology topology = fabric.topology();
        int[] hosts = IntStream.range(0, topology.linkCount())
                .filter(link -> topology.isHost(topology.source(link)))
                .toArray();
        Demand.Builder flows = new Demand.Builder();
        for (int flow = 0; flow < 12; flow++) {
            flows.add(
                    hosts[random.nextInt(hosts.length)],
                    hosts[random.nextInt(hosts.length)],
                    random.nextInt(200),
                    "j" + flow % 5);
        }
        Demand demand = flows.build();

        Forwarding forwarding = Forwarding.of(
                topology, ForwardingTables.NONE, random.nextBoolean() ? RoutingMode.ADAPTIVE : RoutingMode.ECMP);
        Score expected = Score.of(forwarding, demand);
        Score score = IdealSpread.score(topology, demand, forwarding);
        assertThat(score.worstLoad()).isCloseTo(expected.worstLoad(), within(1e-4));
        assertThat(score.jobSpeed()).isCloseTo(expected.jobSpeed(), within(1e-4));
    }
}
