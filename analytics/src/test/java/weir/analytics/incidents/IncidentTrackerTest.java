package weir.analytics.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.analytics.incidents.Hysteresis.Span;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;

class IncidentTrackerTest {
    private static final long STEP = 10 * Nanos.PER_SECOND;
    private static final Guid LEAF = new Guid(7);
    private static final Finding ERRORS = at("symbolErrors", 3, Severity.WARNING);

    private final Map<List<Object>, Incident> incidents = new LinkedHashMap<>();
    private IncidentTracker tracker = new IncidentTracker(Hysteresis.DEFAULT, List.of(), Long.MIN_VALUE);
    private long sweep;

    private static Finding at(String kind, int port, Severity severity, String... jobs) {
        return new Finding(kind, new PortId(LEAF, port), severity, kind + " at " + port, List.of(jobs));
    }

    private static List<Symptom> symptoms(Finding... findings) {
        return new Causes(Topology.EMPTY, HostRule.DEFAULT).of(List.of(findings), List.of(), 256);
    }

    private static Incident errors(long lastSeenNanos, boolean open) {
        Symptom only = symptoms(ERRORS).get(0);
        return new Incident(
                only.cause(), ERRORS, ERRORS, List.of(ERRORS.kind()), List.of(only.place()), 0, lastSeenNanos, open);
    }

    private Collection<Incident> run(int sweeps, boolean inSight, Finding... findings) {
        for (int i = 0; i < sweeps; i++) {
            tracker.next(new Slot(sweep++ * STEP, STEP), symptoms(findings), place -> inSight)
                    .forEach(incident -> incidents.put(List.of(incident.cause(), incident.startNanos()), incident));
        }
        return incidents.values();
    }

    @Test
    void startsWhenFirstSeenAndEndsWhenLastSeen() {
        assertThat(run(2, true, ERRORS)).isEmpty();
        assertThat(run(1, true, ERRORS)).containsExactly(errors(2 * STEP, true));
        assertThat(run(59, true)).containsExactly(errors(2 * STEP, true));
        assertThat(run(1, true)).containsExactly(errors(2 * STEP, false));
    }

    @Test
    void anOutageEndsAMinuteAfterItIsOver() {
        run(3, true, at("switchDown", 0, Severity.CRITICAL));
        assertThat(run(5, true)).extracting(Incident::open).containsExactly(true);
        assertThat(run(1, true)).extracting(Incident::open).containsExactly(false);
    }

    @Test
    void quickSweepsMustAlsoLastTwentySeconds() {
        long step = 2 * Nanos.PER_SECOND;
        for (int i = 1; i <= 10; i++) {
            assertThat(tracker.next(new Slot(i * step, step), symptoms(ERRORS), place -> true))
                    .hasSize(i / 10);
        }
    }

    @Test
    void informationBlipsAndRepeatedSweepsOpenNothing() {
        run(20, true, at("degraded", 1, Severity.INFO));
        for (int i = 0; i < 5; i++) {
            run(2, true, ERRORS);
            run(3, true);
        }
        for (int i = 0; i < 5; i++) {
            run(1, true, ERRORS);
            sweep--;
        }
        assertThat(incidents).isEmpty();
    }

    private static Finding root(double share, String job) {
        Finding.Figures figures = new Finding.Figures(share, null, 100 * share, null, null);
        return new Finding(
                "collidingRoutes", new PortId(LEAF, 3), Severity.WARNING, figures, "at " + share, List.of(job));
    }

    @Property(seed = "1", tries = 200)
    void itKeepsItsWorstMomentAndEveryJobAcrossARestart(
            @ForAll @Size(min = 10, max = 30) List<@IntRange(min = 10, max = 99) Integer> percents) {
        incidents.clear();
        tracker = new IncidentTracker(Hysteresis.DEFAULT, List.of(), Long.MIN_VALUE);
        for (int i = 0; i < percents.size(); i++) {
            if (i == 9) {
                tracker = new IncidentTracker(Hysteresis.DEFAULT, List.copyOf(incidents.values()), Long.MIN_VALUE);
            }
            run(1, true, root(percents.get(i) / 100.0, "job" + percents.get(i)));
        }
        Finding peak = root(Collections.max(percents) / 100.0, "");

        assertThat(run(60, true)).singleElement().satisfies(ended -> {
            assertThat(ended.open()).isFalse();
            assertThat(ended.worst())
                    .usingRecursiveComparison()
                    .ignoringFields("jobs")
                    .isEqualTo(peak);
            assertThat(ended.worst().jobs())
                    .hasSameElementsAs(
                            percents.stream().map(each -> "job" + each).toList());
            assertThat(ended.latest().figures().share()).isEqualTo(percents.get(percents.size() - 1) / 100.0);
        });
    }

    @Test
    void aRecordingEndsWhatHadLongBeenGoneByItsEnd() {
        Finding other = at("flapping", 4, Severity.CRITICAL);
        run(3, true, ERRORS, other);
        run(5, true, other);
        run(1, true);
        assertThat(tracker.finish()).containsExactly(errors(2 * STEP, false));
    }

    @Test
    void afterARestartTheAnalysesGetTimeToFindItAgain() {
        tracker = new IncidentTracker(Hysteresis.DEFAULT, List.copyOf(run(3, true, ERRORS)), 2 * STEP);
        sweep += 1000;
        assertThat(run(70, true)).containsExactly(errors(2 * STEP, true));
        assertThat(run(1, true)).containsExactly(errors(2 * STEP, false));
    }

    /** Each number is a sweep: 0 shows the finding, 1 has no data, and the others show that it is away. */
    @Property(seed = "1", tries = 300)
    void endsExactlyWhenItHasBeenSeenAwayForTheHoldTime(
            @ForAll @Size(max = 150) List<@IntRange(max = 3) Integer> sweeps) {
        incidents.clear();
        Span three = new Span(3, 0);
        Span six = new Span(6, 0);
        tracker = new IncidentTracker(new Hysteresis(three, three, six, six, six), List.of(), Long.MIN_VALUE);
        int seenInARow = 0;
        int away = 0;
        boolean wasOpen = false;
        for (int what : sweeps) {
            seenInARow = what == 0 ? seenInARow + 1 : 0;
            away = what == 0 ? 0 : what == 1 ? away : away + 1;
            long open = (what == 0 ? run(1, true, ERRORS) : run(1, what != 1))
                    .stream().filter(Incident::open).count();
            if (wasOpen || seenInARow >= 3) {
                assertThat(open).isEqualTo(away < 6 ? 1 : 0);
            } else {
                assertThat(open).isLessThanOrEqualTo(what == 0 ? 1 : 0);
            }
            wasOpen = open == 1;
        }
        List<Incident> all = List.copyOf(incidents.values());
        for (int i = 1; i < all.size(); i++) {
            assertThat(all.get(i).startNanos() - all.get(i - 1).lastSeenNanos()).isGreaterThan(6 * STEP);
        }
    }

    @Test
    void onlyWhatWasReadIsInSight() {
        Topology topology = TestFabric.tree(2, 2, 2).topology();
        double[] shares = new double[topology.linkCount()];
        Supplier<Frame> frame =
                () -> new Frame(FabricState.of(topology), 0, STEP, Shares.of(shares, 10), Shares.of(shares, 10));
        SweepCoverage sight = new SweepCoverage();
        shares[0] = Double.NaN;
        assertThat(sight.of(null)).rejects(topology.portId(1));
        assertThat(sight.of(frame.get()))
                .rejects(topology.portId(0))
                .accepts(topology.portId(1), new PortId(new Guid(-5), 0));
        Arrays.fill(shares, 2, shares.length, Double.NaN);
        assertThat(sight.of(frame.get())).rejects(topology.portId(1), new PortId(new Guid(-5), 0));
    }

    @Test
    void aSilenceCoversItsTimeItsKindAndBothEndsOfACableOrItsHost() {
        PortId farEnd = new PortId(new Guid(8), 1);
        IncidentPlace cable = new IncidentPlace(ERRORS.place(), "leaf", farEnd, "gpu-7 mlx5_0", "gpu-7");
        Silence congestion = new Silence(5, 9, "", "leaf", LEAF, null, "congestion");
        assertThat(List.of(4L, 5L, 8L, 9L)).filteredOn(congestion::holdsAt).containsExactly(5L, 8L);
        Predicate<Silence> coversErrors = silence -> silence.covers("symbolErrors", cable);
        assertThat(coversErrors)
                .accepts(
                        new Silence(5, 9, "", null, null, null, null),
                        new Silence(5, 9, "", null, farEnd.guid(), 1, null),
                        new Silence(5, 9, "", "GPU-7", null, null, "symbolErrors"))
                .rejects(
                        congestion,
                        new Silence(5, 9, "", "leaf", LEAF, 1, null),
                        new Silence(5, 9, "", "gpu-70", null, null, null));
        assertThat(congestion.covers("slowHost", cable)).isTrue();
    }
}
