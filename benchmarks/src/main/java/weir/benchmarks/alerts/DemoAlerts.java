package weir.benchmarks.alerts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import weir.analytics.Finding;
import weir.analytics.incidents.Incident;
import weir.fabric.Nanos;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Slot;
import weir.simulator.demo.DemoSource;
import weir.simulator.demo.ScriptedTrouble;
import weir.simulator.flow.CongestionControl;

/**
 * The alerts of a run of the demo, held against its script.
 *
 * @param missed what was broken, and has no incident of its kind at its place
 * @param surplus every alert but the first for each thing that was broken
 */
public record DemoAlerts(
        List<ScriptedTrouble> script, List<Incident> alerts, List<ScriptedTrouble> missed, List<Incident> surplus) {
    private static final long INTERVAL_NANOS = 2 * Nanos.PER_SECOND;
    private static final long START_NANOS = 1_700_000_000 * Nanos.PER_SECOND;

    public static DemoAlerts of(long seed, CongestionControl control, Duration length, int sweepsPerEstimate) {
        DemoSource demo = new DemoSource(seed, control);
        AlertLog log = new AlertLog(demo.routingMode(), sweepsPerEstimate);
        for (long nanos = 0; nanos <= length.toNanos(); nanos += INTERVAL_NANOS) {
            Slot slot = new Slot(START_NANOS + nanos, INTERVAL_NANOS);
            log.accept(demo.sweep(slot, () -> ReadTime.wall(slot.startNanos())));
        }
        List<Incident> surplus = new ArrayList<>(log.alerts());
        List<ScriptedTrouble> missed = new ArrayList<>();
        for (ScriptedTrouble trouble : demo.script()) {
            log.incidents().stream()
                    .filter(incident -> isAbout(incident, trouble))
                    .flatMap(incident ->
                            surplus.stream().filter(alert -> alert.cause().equals(incident.cause())))
                    .findFirst()
                    .ifPresentOrElse(surplus::remove, () -> missed.add(trouble));
        }
        return new DemoAlerts(demo.script(), log.alerts(), missed, surplus);
    }

    private static boolean isAbout(Incident incident, ScriptedTrouble trouble) {
        return incident.kinds().contains(trouble.kind())
                && (trouble.ports().isEmpty()
                        ? incident.port().equals(Finding.WHOLE_FABRIC)
                        : incident.places().stream()
                                .anyMatch(place -> trouble.ports().stream()
                                        .anyMatch(port -> port.equals(place.port()) || port.equals(place.farEnd()))));
    }
}
