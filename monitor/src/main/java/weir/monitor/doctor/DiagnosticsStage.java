package weir.monitor.doctor;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import weir.fabric.Nanos;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.topology.Topology;
import weir.ingest.diagnostics.DiagnosticsOrigin;
import weir.ingest.diagnostics.FollowedDiagnostics;

/** Whether {@code --diagnostics} gives signals and serials of this fabric's ports. */
public final class DiagnosticsStage {

    private DiagnosticsStage() {}

    /** @param cables those that an earlier stage has read */
    public static Stage of(FollowedDiagnostics followed, Supplier<Topology> cables) {
        return new Stage("diagnostics", () -> {
            Topology topology = cables.get();
            followed.see(topology, Nanos.now());
            for (DiagnosticsOrigin origin : followed.origins()) {
                followed.poll(origin, Nanos.now());
            }
            return judge(followed.current(Nanos.now()), topology);
        });
    }

    private static StageOutcome judge(FollowedDiagnostics.Current current, Topology topology) {
        List<PortDiagnostics> ports = current.diagnostics().byPort().entrySet().stream()
                .filter(port -> topology.nodeCount() == 0 || topology.link(port.getKey()) != Topology.ABSENT)
                .map(Map.Entry::getValue)
                .toList();
        String problems = String.join(" ", current.problems());
        if (ports.isEmpty()) {
            return StageOutcome.failed(("No cabled port has a reading. " + problems).strip());
        }
        Function<Gauge, Long> having = gauge ->
                ports.stream().filter(port -> port.gauges().containsKey(gauge)).count();
        String read = "Of " + ports.size() + " ports with readings, "
                + ports.stream().filter(port -> port.serial() != null).count() + " have a serial, "
                + having.apply(Gauge.RX_POWER_DBM) + " optical power, " + having.apply(Gauge.RAW_BER)
                + " a raw error rate and " + having.apply(Gauge.FEC_TAIL) + " a FEC histogram.";
        return problems.isEmpty() ? StageOutcome.ok(read) : StageOutcome.warning(read + " " + problems);
    }
}
