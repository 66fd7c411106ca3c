package weir.simulator.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.simulator.flow.CongestionControl;
import weir.simulator.flow.Truth;
import weir.simulator.networks.UpDownTables;

class DemoSourceTest {
    private static final long START_SECOND = 1_800_000_000L;

    private static Sweep sweep(DemoSource source, long second) {
        long nanos = (START_SECOND + second) * Nanos.PER_SECOND;
        return source.sweep(new Slot(nanos, Nanos.PER_SECOND), () -> ReadTime.wall(nanos));
    }

    @Test
    void sameSeedGivesSameSweeps() {
        DemoSource one = new DemoSource(7);
        DemoSource twin = new DemoSource(7);
        DemoSource other = new DemoSource(8);
        for (long second : new long[] {0, 1, 11, 200}) {
            Sweep sweep = sweep(one, second);
            assertThat(sweep).isEqualTo(sweep(twin, second));
            assertThat(sweep.readings()).isNotEqualTo(sweep(other, second).readings());
        }
    }

    @Test
    void countersKeepWithinLinkRatesAtAnyInterval() {
        DemoSource source = new DemoSource(1);
        long second = 0;
        Sweep before = sweep(source, second);
        Topology topology = before.state().topology();
        for (long step : new long[] {1, 10, 300, 200_000, 2}) {
            second += step;
            Sweep after = sweep(source, second);
            double busiest = 0;
            for (int link = 0; link < topology.linkCount(); link++) {
                double bytes = 4.0 * rise(before, after, link, Counter.XMIT_DATA.extended())
                        + 8.0 * rise(before, after, link, Counter.XMIT_WAIT.extended());
                busiest = Math.max(busiest, bytes * 8 / 1e9 / step / topology.gbps(link));
            }
            assertThat(busiest).isBetween(0.3, 1.000001);
            before = after;
        }
    }

    @Test
    void jobsComeAndGoAndNeverShareAHost() {
        DemoSource source = new DemoSource(2);
        FabricState first = sweep(source, 0).state();
        assertThat(sweep(source, 1).state()).isSameAs(first);
        Map<String, Job> seen = new HashMap<>();
        for (long second = 10; second < 700; second += 30) {
            JobList list = sweep(source, second).state().jobs();
            List<String> busy =
                    list.jobs().stream().flatMap(job -> job.hosts().stream()).toList();
            assertThat(busy).doesNotHaveDuplicates();
            list.hostStates()
                    .forEach((host, state) -> assertThat(state).isEqualTo(busy.contains(host) ? "allocated" : "idle"));
            for (Job job : list.jobs()) {
                assertThat(job.start()).isBeforeOrEqualTo(Instant.ofEpochSecond(START_SECOND + second));
                assertThat(seen.computeIfAbsent(job.id(), id -> job)).isEqualTo(job);
            }
        }
        assertThat(seen).hasSizeGreaterThan(12);
    }

    @Test
    void followsAppliedTablesAndRefusesBrokenOnes() {
        DemoSource source = new DemoSource(3);
        DemoSource untouched = new DemoSource(3);
        FabricState first = sweep(source, 0).state();
        sweep(untouched, 0);
        assertThatThrownBy(() -> source.apply(ForwardingTables.NONE)).hasMessageContaining("has no table");
        assertThat(sweep(source, 10)).isEqualTo(sweep(untouched, 10));

        ForwardingTables other = UpDownTables.of(first.topology());
        source.apply(other);
        Sweep after = sweep(source, 20);
        assertThat(after.state().tables()).isSameAs(other);
        assertThat(after.readings()).isNotEqualTo(sweep(untouched, 20).readings());
    }

    @Property(seed = "1", tries = 12)
    void showsEveryTroubleWithinThreeMinutesAndStaysLegible(@ForAll long seed) {
        DemoCluster cluster = DemoCluster.of(seed);
        Topology topology = cluster.topology();
        DemoRun run = new DemoRun(cluster, seed, CongestionControl.OFF);
        Set<String> kinds = new HashSet<>();
        for (int step = 0; step < 18; step++) {
            for (Truth truth : run.advance(10 * Nanos.PER_SECOND)) {
                int[] roots = Arrays.stream(truth.bottlenecks())
                        .filter(link -> truth.bottleneckShare(link) > 0.1)
                        .toArray();
                assertThat(roots.length).isBetween(1, 16);
                assertThat(IntStream.range(0, topology.linkCount())
                                .filter(link -> truth.stall(link) > 0.05)
                                .count())
                        .isLessThan(topology.linkCount() / 10);
                assertThat(truth.jobSpeed("llm-70b-pretrain")).isLessThan(0.8);
                assertThat(truth.jobSpeed("diffusion-xl")).isCloseTo(1, within(1e-6));
                Arrays.stream(roots).forEach(link -> kinds.add(kind(topology, truth, link)));
            }
        }
        assertThat(kinds).containsExactlyInAnyOrder("collision", "capacity", "slow link", "incast", "slow host");
        Readings readings = run.model().read();
        int failing = topology.link(cluster.failingPort());
        assertThat(readings.value(failing, Counter.SYMBOL_ERRORS.basic())).isGreaterThan(100);
        assertThat(readings.value(failing, Counter.LINK_DOWNED.basic())).isEqualTo(3);
    }

    private static String kind(Topology topology, Truth truth, int link) {
        if (!topology.isTrunk(link)) {
            return truth.stall(link) > 0.1 ? "slow host" : "incast";
        }
        if (topology.gbps(link) < 400) {
            return "slow link";
        }
        boolean lostUplinks = IntStream.of(topology.source(link), topology.target(link))
                .anyMatch(node -> topology.endLink(node) - topology.firstLink(node) < 32);
        return lostUplinks ? "capacity" : "collision";
    }

    private static long rise(Sweep before, Sweep after, int link, Register register) {
        long rise = after.readings().value(link, register) - before.readings().value(link, register);
        assertThat(rise).isNotNegative();
        return rise;
    }
}
