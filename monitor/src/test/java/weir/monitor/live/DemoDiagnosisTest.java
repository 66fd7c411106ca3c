package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.analytics.Finding;
import weir.analytics.health.HealthSettings;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.LiveAnalysis;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.simulator.demo.DemoSource;

class DemoDiagnosisTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 10})
    void theDemoShowsEachKindOfRootAndAFailingCableWithinThreeMinutes(int intervalSeconds) throws Exception {
        FabricSettings settings = FabricSettings.routed(RoutingMode.STATIC, null);
        LiveAnalysis live = new LiveAnalysis(settings, Provenance.SIMULATED, new RestingExecutor(Runnable::run));
        HealthWatch health = new HealthWatch(HealthSettings.DEFAULT);
        Set<String> kinds = new TreeSet<>();
        Source demo = new DemoSource(1);
        for (long second = 0; second <= 180; second += intervalSeconds) {
            ReadTime now = ReadTime.wall(second * Nanos.PER_SECOND);
            Sweep sweep = demo.sweep(new Slot(now.wallNanos(), intervalSeconds * Nanos.PER_SECOND), () -> now);
            health.accept(sweep);
            live.accept(sweep);
            live.report(settings, health.current()).findings().stream()
                    .filter(finding -> finding.severity() != Finding.Severity.INFO)
                    .forEach(finding -> kinds.add(finding.kind()));
        }
        assertThat(kinds)
                .contains(
                        "collidingRoutes", "tooLittleCapacity", "slowLink", "manySenders", "slowHost", "symbolErrors");
    }
}
