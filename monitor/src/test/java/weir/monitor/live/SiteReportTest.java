package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.data.Percentage.withPercentage;
import static weir.monitor.live.ModelledSite.hosts;
import static weir.monitor.live.ModelledSite.uplink;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.analytics.health.Fault;
import weir.analytics.report.FabricSettings;
import weir.fabric.Nanos;
import weir.fabric.demand.Roles;
import weir.monitor.advice.Advisories;
import weir.monitor.report.FabricReport;
import weir.monitor.report.ReportStep;
import weir.monitor.report.SiteReport;
import weir.monitor.report.Sums;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.Workload;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.TestDatabase;

class SiteReportTest {
    /** Two jobs of two GPUs each share an uplink, and so run at half speed. */
    private static final double LOST_GPUS = 2;

    private static void sweep(InProcessWeir weir, ModelledSite site, int sweeps) {
        IntStream.range(1, sweeps).forEach(sweep -> weir.storeOnly(site.sweep()));
        weir.receive(site.sweep());
    }

    private static void collide(InProcessWeir weir, ModelledSite site, String name, int sweeps) {
        sweep(weir, site, 1);
        site.start(name + "-a", Workload.ring("", hosts(1, 5)), hosts(1, 5));
        site.start(name + "-b", Workload.ring("", hosts(4, 9)), hosts(4, 9));
        sweep(weir, site, sweeps);
        site.stop(name + "-a");
        site.stop(name + "-b");
        sweep(weir, site, 1);
    }

    @Test
    void weeksAndFabricsAddUpOwnUpToGapsAndOutliveTheirSweeps() {
        DatabaseSettings database = TestDatabase.PLAIN.create();
        ModelledSite east = new ModelledSite("east", 1);
        ModelledSite west = new ModelledSite("west", 1);
        Instant start = east.now();
        try (Store store = Store.open(database);
                InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE);
                Advisories advisories = new Advisories(store, Roles.NONE)) {
            collide(weir, east, "first", 18);
            collide(weir, west, "other", 9);
            east.pause(Duration.ofDays(14).toSeconds() / 10);
            Instant back = east.now();
            east.model.fail(uplink(4, 1), CableFault.symbolErrors(50));
            collide(weir, east, "later", 36);
            Instant end = east.now();

            SiteReport report = weir.reports(advisories).make(null, start, end);
            List<Sums> weeks = report.byWeeks();
            assertThat(report.step()).isEqualTo(ReportStep.DAY);
            assertThat(weeks).extracting(Sums::isKnown).containsExactly(true, false, true);
            assertThat(Nanos.toInstant(weeks.get(1).range().fromNanos())
                            .atZone(ZoneOffset.UTC)
                            .getDayOfWeek())
                    .isEqualTo(DayOfWeek.MONDAY);
            assertThat(weeks.get(1).watchedShare()).isZero();
            assertLost(weeks.get(0), 180 + 90);
            assertLost(weeks.get(2), 360);
            assertLost(report.total(), 630);
            assertThat(report.bySteps().stream()
                            .mapToDouble(day -> day.loss().mostGpuHours())
                            .sum())
                    .isCloseTo(report.total().loss().mostGpuHours(), within(1e-9));
            assertThat(report.total().byCause()).containsOnlyKeys("collidingRoutes");
            assertThat(report.total().watchedSeconds()).isCloseTo(190 + 100 + 370, within(1e-6));

            FabricReport own = report.fabrics().get(0);
            assertThat(own.runs().slowed()).isEqualTo(4);
            assertThat(own.dearest())
                    .extracting(run -> run.account().job().id().split("-", 2)[0])
                    .containsExactly("later", "later", "first", "first");
            assertThat(own.cables())
                    .singleElement()
                    .extracting(cable -> cable.fault().kind())
                    .isEqualTo(Fault.Kind.SYMBOL_ERRORS);

            SiteReport lately = weir.reports(advisories).make(east.id, end.minusSeconds(100), end);
            assertThat(lately.fabrics().get(0).dearest())
                    .hasSize(2)
                    .allSatisfy(run -> assertThat(run.loss().mostGpuHours()).isCloseTo(90.0 / 3600, withPercentage(2)));
            assertThat(lately.earlier().isKnown()).isTrue();
            assertThat(weir.reports(advisories)
                            .make(east.id, start, back)
                            .fabrics()
                            .get(0)
                            .cables())
                    .isEmpty();

            TestDatabase.execute(
                    database, "DELETE FROM weir.sweep_end WHERE fabric = 'east' AND slot_nanos < " + Nanos.of(end));
            weir.restart();
            assertThat(weir.reports(advisories).make(null, start, end).byWeeks())
                    .isEqualTo(weeks);
        }
    }

    private static void assertLost(Sums sums, double seconds) {
        assertThat(sums.loss().mostGpuHours()).isCloseTo(LOST_GPUS * seconds / 3600, withPercentage(2));
        assertThat(sums.gpuHours()).isCloseTo(4 * seconds / 3600, withPercentage(2));
    }
}
