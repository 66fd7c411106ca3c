package weir.simulator.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Readings;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;
import weir.simulator.networks.TestTrees;
import weir.simulator.networks.UpDownTables;

class FlowPropertiesTest {
    private static final double SECONDS = 7;

    private static List<Workload> workloads(Hosts fabric, Random random) {
        List<Workload> workloads = new ArrayList<>();
        for (int job = 0; job < 5; job++) {
            List<String> all = new ArrayList<>(fabric.names());
            Collections.shuffle(all, random);
            List<String> hosts = all.subList(0, 3 + random.nextInt(all.size() - 2));
            List<String> rest = hosts.subList(2, hosts.size());
            JobTraffic traffic = switch (random.nextInt(4)) {
                case 0 -> new JobTraffic.Ring(hosts);
                case 1 -> new JobTraffic.AllToAll(hosts);
                case 2 -> new JobTraffic.Checkpoint(rest, hosts.subList(0, 2));
                default -> new JobTraffic.Incast(rest, hosts.get(0));
            };
            workloads.add(new Workload("job" + job, traffic, 20 + random.nextInt(380), random.nextInt(3), 0.7));
        }
        return workloads;
    }

    private static FlowModel scenario(long seed) {
        Random random = new Random(seed);
        Topology tree = TestTrees.worn(random);
        FlowModel model = random.nextBoolean()
                ? FlowModel.adaptive(tree, seed)
                : FlowModel.withTables(tree, UpDownTables.of(tree), seed);
        workloads(model.hosts(), random).forEach(model::start);
        return model.drain("gpu-002 mlx5_0", 50 + random.nextInt(400));
    }

    @Property(seed = "1", tries = 100)
    void switchesPassOnAllTheyGetAndLinksKeepWithinTheirTime(@ForAll long seed) {
        FlowModel model = scenario(seed);
        Topology tree = model.topology();
        Truth truth = model.advance(SECONDS);
        double[] surplusGbps = new double[tree.nodeCount()];
        for (int link = 0; link < tree.linkCount(); link++) {
            surplusGbps[tree.source(link)] -= truth.utilization(link) * tree.gbps(link);
            surplusGbps[tree.target(link)] += truth.utilization(link) * tree.gbps(link);
            assertThat(truth.stall(link)).isNotNegative();
            assertThat(truth.utilization(link) + truth.stall(link))
                    .isBetween(truth.bottleneckShare(link) - 1e-6, 1 + 1e-9);
        }
        IntStream.range(0, tree.nodeCount())
                .filter(tree::isSwitch)
                .forEach(node -> assertThat(surplusGbps[node]).isCloseTo(0, within(1e-4)));
        truth.jobs().forEach(job -> assertThat(truth.jobSpeed(job)).isBetween(1e-6, 1 + 1e-6));
    }

    @Property(seed = "1", tries = 50)
    void countersTellTheTruthAtBothEndsAndRepeatForASeed(@ForAll long seed) {
        FlowModel model = scenario(seed);
        Topology tree = model.topology();
        Truth truth = model.advance(SECONDS);
        Readings readings = model.read();
        for (int link = 0; link < tree.linkCount(); link++) {
            double linkBytes = tree.gbps(link) * 1e9 / 8 * SECONDS;
            long words = readings.value(link, Counter.XMIT_DATA.extended());
            long ticks = readings.value(link, Counter.XMIT_WAIT.extended());
            assertThat(4.0 * words / linkBytes).isCloseTo(truth.utilization(link), within(1e-9));
            assertThat((double) ticks * readings.waitBytes(link) / linkBytes)
                    .isCloseTo(truth.stall(link), within(1e-9));
            assertThat(readings.value(tree.reverse(link), Counter.RCV_DATA.extended()))
                    .isEqualTo(words);
            assertThat(readings.value(tree.reverse(link), Counter.RCV_PACKETS.extended()))
                    .isEqualTo(readings.value(link, Counter.XMIT_PACKETS.extended()));
        }
        FlowModel twin = scenario(seed);
        twin.advance(SECONDS);
        assertThat(twin.read()).isEqualTo(readings);
    }

    @Property(seed = "1", tries = 50)
    void congestionControlMovesTheSameTrafficAndMarksWhereItIsHeld(@ForAll long seed) {
        Truth credits = scenario(seed).advance(SECONDS);
        FlowModel model = scenario(seed).control(CongestionControl.COUNTED);
        Topology tree = model.topology();
        Truth truth = model.advance(SECONDS);
        Readings readings = model.read();
        int slowHost = tree.reverse(model.hosts().uplinks("gpu-002").get(0));
        long surplus = 0;
        for (int link = 0; link < tree.linkCount(); link++) {
            assertThat(truth.utilization(link)).isEqualTo(credits.utilization(link));
            assertThat(credits.marked(link)).isZero();
            assertThat(truth.marked(link)).isBetween(0.0, truth.bottleneckShare(link) > 0 ? 0.2 : 0);
            if (link != slowHost) {
                assertThat(truth.stall(link)).isZero();
            }
            if (tree.isSwitch(tree.source(link))) {
                long marked = readings.value(link, Counter.MARKED_PACKETS.extended());
                assertThat((double) marked)
                        .isCloseTo(
                                truth.marked(link) * readings.value(link, Counter.XMIT_PACKETS.extended()),
                                within(2.0));
                surplus += marked;
            } else {
                surplus -= readings.value(link, Counter.RCV_MARKED_PACKETS.extended());
            }
        }
        assertThat(surplus).isCloseTo(0, within((long) tree.linkCount()));
    }

    /** Feasible paces are max-min fair if each that falls short crosses a full link on which none is faster. */
    @Property(seed = "1", tries = 200)
    void pacesAreFeasibleAndMaxMinFair(@ForAll long seed) {
        Random random = new Random(seed);
        Topology tree = TestTrees.worn(random);
        Forwarding router = Forwarding.of(
                tree, UpDownTables.of(tree), random.nextBoolean() ? RoutingMode.ADAPTIVE : RoutingMode.STATIC);
        Hosts hosts = new Hosts(tree, HostRule.DEFAULT);
        List<Transfer> transfers = workloads(hosts, random).stream()
                .flatMap(workload ->
                        new RunningJob(workload, hosts, new SplittableRandom(seed)).routedBy(router).stream())
                .toList();
        double[] capacity =
                IntStream.range(0, tree.linkCount()).mapToDouble(tree::gbps).toArray();
        double[] paces = new FairShare(capacity).paces(transfers, (transfer, link, pace) -> {});

        double[] spare = capacity.clone();
        double[] fastest = new double[capacity.length];
        for (int index = 0; index < paces.length; index++) {
            Transfer transfer = transfers.get(index);
            for (int i = 0; i < transfer.links.length; i++) {
                spare[transfer.links[i]] -= paces[index] * transfer.weights[i];
                fastest[transfer.links[i]] = Math.max(fastest[transfer.links[i]], paces[index]);
            }
        }
        assertThat(Arrays.stream(spare).min().orElseThrow()).isGreaterThan(-1e-5);
        for (int index = 0; index < paces.length; index++) {
            double pace = paces[index];
            Transfer transfer = transfers.get(index);
            assertThat(pace).isLessThanOrEqualTo(transfer.wantedGbps);
            if (pace < transfer.wantedGbps - 1e-5) {
                assertThat(Arrays.stream(transfer.links))
                        .anyMatch(link -> spare[link] < 1e-5 && fastest[link] < pace + 1e-5);
            }
        }
    }
}
