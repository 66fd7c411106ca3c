package weir.analytics.comparison;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.analytics.TestFrames;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Topology;

class ComparisonTest {
    private static Run run(TestFabric fabric, double load) {
        Run.Builder run = new Run.Builder(HostRule.DEFAULT);
        run.add(TestFrames.of(fabric.topology(), Map.of(fabric.port("leaf0", 1), load), Map.of()));
        return run.build().orElseThrow();
    }

    @Test
    void nodesWithOtherGuidsMatchByName() {
        TestFabric a = TestFabric.tree(0, 1, 2);
        TestFabric b = new TestFabric();
        List.of("x", "y", "z").forEach(b::addSwitch);
        b.addSwitch("leaf0").addHost("host0 mlx5_0", "leaf0").addHost("other", "leaf0");
        Topology cabled = new Topology(
                b.topology().nodes().stream().skip(3).toList(), b.topology().cables());
        Run.Builder moved = new Run.Builder(HostRule.DEFAULT);
        moved.add(TestFrames.of(cabled, Map.of(b.port("leaf0", 1), 0.25), Map.of()));

        List<Comparison.Match> matches =
                Comparison.of(run(a, 0.75), moved.build().orElseThrow()).matches();
        assertThat(matches).hasSize(3);
        assertThat(matches.get(0).utilizationChange()).isEqualTo(-0.5);
        assertThat(cabled.portId(matches.get(0).linkB())).isEqualTo(b.port("leaf0", 1));
    }

    @Test
    void aRunKnowsItsSpreadAndItsBytes() {
        Run run = run(TestFabric.tree(0, 1, 2), 0.5);
        assertThat(run.utilization().mean()).isEqualTo(0.125);
        assertThat(run.utilization().median()).isZero();
        assertThat(run.utilization().p95()).isEqualTo(0.5);
        assertThat(run.utilization().histogram().get(10)).isOne();
        assertThat(run.linkBytes()).isCloseTo(0.5 * 25e9 * 10, within(1e3));
    }

    @Test
    void aLongRunsCourseIsBoundedAndKeepsItsShape() {
        FabricState state = FabricState.of(TestFabric.tree(0, 1, 1).topology());
        int frames = 4 * LoadTimeline.MOST_POINTS;
        LoadTimeline course = new LoadTimeline();
        for (long i = 0; i < frames; i++) {
            double load = i < frames / 2 ? i % 2 : 0.25;
            Shares shares = Shares.of(new double[] {load, load}, 1e-9);
            course.add(new Frame(state, 100 + i, 101 + i, shares, shares));
        }
        List<LoadTimeline.Point> points = course.since(100);
        assertThat(points).hasSize(LoadTimeline.MOST_POINTS);
        assertThat(points.get(0).elapsedNanos()).isEqualTo(4);
        assertThat(points.get(0).utilization()).isCloseTo(0.5, within(1e-6));
        assertThat(points.get(points.size() - 1).elapsedNanos()).isEqualTo(frames);
        assertThat(points.get(points.size() - 1).stall()).isCloseTo(0.25, within(1e-6));
    }
}
