package weir.cli.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weir.analytics.frame.Framer;
import weir.analytics.report.Examination;
import weir.analytics.report.Report;
import weir.cli.output.Terminal;
import weir.fabric.Provenance;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Sweep;
import weir.formats.Dating;
import weir.formats.UnusableInputException;
import weir.formats.Warning;
import weir.formats.dump.Contents;
import weir.monitor.Interpretation;

/** Sweeps read from files, oldest first, each with the cables, tables and jobs that it is to be read against. */
public record Recording(List<Sweep> sweeps, Provenance provenance, RoutingMode routingMode) {
    /** The mode to take where no option names one. */
    public RoutingMode assumedMode() {
        return routingMode == RoutingMode.UNKNOWN ? RoutingMode.STATIC : routingMode;
    }

    /** Tables and jobs that are given go before those that came with the counters, and those before the cables'. */
    public static Recording of(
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
        boolean undated = recorded.isUndated();
        if (undated) {
            terminal.note("warning: the sweep has no time, so jobs are not chosen by theirs. " + Dating.WAYS);
        }
        JobList given = jobs != null && undated ? jobs.atAnyTime() : jobs;
        JobList withCables = undated ? cabled.jobs().atAnyTime() : cabled.jobs();
        UnaryOperator<FabricState> completed = own -> new FabricState(
                own.topology(),
                Objects.requireNonNullElse(tables, own.tables().isEmpty() ? cabled.tables() : own.tables()),
                Objects.requireNonNullElse(given, own.jobs().jobs().isEmpty() ? withCables : own.jobs()),
                own.diagnostics().byPort().isEmpty() ? cabled.diagnostics() : own.diagnostics());
        return new Recording(
                sweeps.stream()
                        .map(sweep -> sweep.with(completed.apply(sweep.state())))
                        .toList(),
                recorded.provenance(),
                recorded.routingMode());
    }

    public Report examine(Interpretation settings) {
        Examination examination = new Examination(new Framer(settings.waitBytes()), settings.health());
        sweeps.forEach(examination::accept);
        Examination.Result result =
                examination.finish(settings.routingMode(), List.of()).orElseThrow();
        return new Report(provenance, settings.routingMode(), result.frames(), result.diagnosis(), result.faults());
    }

    /** Says what the diagnosis will lack or assume. */
    public void caution(Interpretation settings, FabricOptions fabric, Terminal terminal) {
        FabricState state = sweeps.get(sweeps.size() - 1).state();
        if (sweeps.size() < 2) {
            terminal.note("warning: rates need two sweeps, and --counters holds one.");
        }
        if (fabric.routingMode().isEmpty() && routingMode == RoutingMode.UNKNOWN) {
            terminal.note("Assuming static routing; --routing-mode says otherwise.");
        }
        new Inputs(terminal).warnOfUnmatched(new Hosts(state.topology(), settings.hostRule()), state.jobs());
        new Inputs(terminal).warnOfUntimed(state.jobs());
    }
}
