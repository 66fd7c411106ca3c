package weir.benchmarks.alerts;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.frame.Frame;
import weir.analytics.health.HealthWatch;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.IncidentWatch;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.LiveAnalysis;
import weir.analytics.report.Report;
import weir.fabric.Provenance;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Sweep;

/** Takes sweeps through the server's own analysis, and notes what a receiver without a filter would hear. */
public final class AlertLog {
    /** As soon as there are enough frames to tell jobs apart. */
    private static final int FIRST_ESTIMATE = 10;

    private final FabricSettings settings;
    private final LiveAnalysis analysis;
    private final HealthWatch health;
    private final IncidentWatch watch = new IncidentWatch(Hysteresis.DEFAULT, List.of(), Long.MIN_VALUE);
    private final Map<List<Object>, Incident> incidents = new LinkedHashMap<>();
    private final List<Incident> alerts = new ArrayList<>();
    private long sweeps;

    /** @param sweepsPerEstimate the server estimates the demand as often as it has time for */
    public AlertLog(RoutingMode mode, int sweepsPerEstimate) {
        settings = FabricSettings.routed(mode, null);
        health = new HealthWatch(settings.health());
        analysis = new LiveAnalysis(settings, Provenance.SIMULATED, estimate -> {
            if (sweeps % sweepsPerEstimate == FIRST_ESTIMATE % sweepsPerEstimate) {
                estimate.run();
            }
        });
    }

    public Report accept(Sweep sweep) {
        sweeps++;
        health.accept(sweep);
        Frame frame = analysis.accept(sweep).orElse(null);
        Report report = analysis.report(settings, health.current());
        for (Incident now : watch.next(sweep.slot(), frame, report, report.findings())) {
            Incident before = incidents.put(List.of(now.cause(), now.startNanos()), now);
            if (before == null || before.worst().severity() != now.worst().severity()) {
                alerts.add(now);
            }
        }
        return report;
    }

    /** Each incident as it opened, and again as it became critical. */
    public List<Incident> alerts() {
        return alerts;
    }

    /** Each as it is now. */
    public Collection<Incident> incidents() {
        return incidents.values();
    }
}
