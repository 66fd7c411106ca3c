package weir.benchmarks;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;
import weir.benchmarks.alerts.AlertLog;
import weir.benchmarks.alerts.BusyCluster;
import weir.benchmarks.alerts.DemoAlerts;
import weir.fabric.routing.RoutingMode;
import weir.simulator.flow.CongestionControl;

/** Counts the alerts of an hour of the demo, and of a day of a healthy busy fabric. */
final class AlertsBenchmark implements Benchmark {
    private static final int SEEDS = 3;
    private static final int SWEEPS_PER_ESTIMATE = 300;

    @Override
    public String name() {
        return "alerts";
    }

    @Override
    public void run(Path scratch, Figures figures) {
        List<List<String>> hours = new ArrayList<>();
        for (CongestionControl control : List.of(CongestionControl.OFF, CongestionControl.COUNTED)) {
            for (int seed = 1; seed <= SEEDS; seed++) {
                DemoAlerts demo = DemoAlerts.of(seed, control, Duration.ofHours(1), SWEEPS_PER_ESTIMATE);
                hours.add(row(
                        control == CongestionControl.OFF ? "no" : "yes",
                        seed,
                        demo.script().size(),
                        demo.alerts().size(),
                        demo.alerts().stream()
                                .filter(alert -> alert.worst().severity() == Severity.CRITICAL)
                                .count(),
                        demo.missed().size(),
                        demo.surplus().size()));
            }
        }
        figures.table(
                List.of("Congestion control", "Seed", "Things broken", "Alerts", "Critical", "Missed", "Surplus"),
                hours);

        List<List<String>> days = new ArrayList<>();
        for (RoutingMode mode : List.of(RoutingMode.STATIC, RoutingMode.ADAPTIVE)) {
            for (boolean listsJobs : List.of(true, false)) {
                BusyCluster cluster = new BusyCluster(BusyCluster.Traffic.HEALTHY, mode, listsJobs, days.size() + 1);
                AlertLog log = new AlertLog(mode, SWEEPS_PER_ESTIMATE);
                Stream.generate(cluster::next)
                        .limit(Duration.ofDays(1).dividedBy(BusyCluster.INTERVAL))
                        .forEach(log::accept);
                days.add(row(
                        Wording.word(mode),
                        listsJobs ? "yes" : "no",
                        cluster.jobsStarted(),
                        log.alerts().size()));
            }
        }
        figures.table(List.of("Routing", "Job list", "Jobs in the day", "Alerts"), days);
    }

    private static List<String> row(Object... cells) {
        return Stream.of(cells).map(String::valueOf).toList();
    }
}
