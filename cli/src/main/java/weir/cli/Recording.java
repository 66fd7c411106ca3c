package weir.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.formats.Contents;
import weir.formats.UnusableInputException;
import weir.formats.Warning;

/** Sweeps read from files, oldest first, each with the cables, tables and jobs that it is to be read against. */
record Recording(List<Sweep> sweeps, Provenance provenance, RoutingMode routingMode) {
    /** The mode to take where no option names one. */
    RoutingMode assumedMode() {
        return routingMode == RoutingMode.UNKNOWN ? RoutingMode.STATIC : routingMode;
    }

    /** Tables and jobs that are given go before those that came with the counters, and those before the cables'. */
    static Recording of(
            Contents recorded,
            Contents cabled,
            @Nullable ForwardingTables tables,
            @Nullable JobList jobs,
            Terminal terminal) {
        List<Warning> warnings = new ArrayList<>();
        List<Sweep> sweeps = recorded.sweeps(cabled.topology(), warnings::add);
        terminal.warn(warnings);
        if (sweeps.stream().allMatch(sweep -> sweep.readings().size() == 0)) {
            throw new UnusableInputException(
                    recorded.counters().isEmpty()
                            ? "--counters holds no port counters."
                            : "None of the counters belongs to a port of the topology. Are both from the same fabric, with the same LIDs?");
        }
        UnaryOperator<FabricState> completed = own -> new FabricState(
                own.topology(),
                Objects.requireNonNullElse(tables, own.tables().isEmpty() ? cabled.tables() : own.tables()),
                Objects.requireNonNullElse(jobs, own.jobs().jobs().isEmpty() ? cabled.jobs() : own.jobs()),
                own.diagnostics().byPort().isEmpty() ? cabled.diagnostics() : own.diagnostics());
        return new Recording(
                sweeps.stream()
                        .map(sweep -> sweep.with(completed.apply(sweep.state())))
                        .toList(),
                recorded.provenance(),
                recorded.routingMode());
    }
}
