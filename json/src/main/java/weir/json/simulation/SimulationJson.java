package weir.json.simulation;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.monitor.limits.Task;
import weir.monitor.simulation.Simulation;
import weir.simulator.experiment.OfferedLoads;

/**
 * A simulation with its curves so far.
 *
 * @param fabric null for a generated network
 * @param loads those that were asked for; null for an automatic sweep
 * @param curves one for each routing, at first without points
 * @param deadlock null unless one ended it
 */
public record SimulationJson(
        TaskJson task,
        String network,
        @Nullable String fabric,
        String traffic,
        @Nullable List<Double> loads,
        List<SweptCurveJson> curves,
        @Nullable DeadlockJson deadlock,
        Provenance provenance) {
    /** One entry of the list. */
    public record SimulationEntryJson(TaskJson task, String network, List<String> routings, String traffic) {
        public static SimulationEntryJson of(SimulationJson whole) {
            return new SimulationEntryJson(
                    whole.task(),
                    whole.network(),
                    whole.curves().stream().map(each -> each.curve().routing()).toList(),
                    whole.traffic());
        }
    }

    public static SimulationJson of(Task<Simulation> task) {
        Simulation simulation = task.job();
        Simulation.Order order = simulation.order();
        return new SimulationJson(
                TaskJson.of(task),
                simulation.shape().name(),
                Objects.toString(order.scene().fabric(), null),
                order.traffic(),
                order.loads().kind() == OfferedLoads.Kind.AUTOMATIC
                        ? null
                        : order.loads().values(),
                simulation.lines().stream().map(line -> curve(line, order)).toList(),
                simulation
                        .deadlock()
                        .map(found -> DeadlockJson.of(found, simulation.shape()))
                        .orElse(null),
                Provenance.SIMULATED);
    }

    private static SweptCurveJson curve(Simulation.Line line, Simulation.Order order) {
        TrialSettingsJson settings = TrialSettingsJson.of(
                line.sweep().setup(),
                line.choice(),
                order.traffic(),
                order.scene().seed());
        return new SweptCurveJson(CurveJson.of(settings.routing(), line.curve()), settings);
    }
}
