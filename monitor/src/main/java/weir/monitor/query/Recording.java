package weir.monitor.query;

import java.util.List;
import java.util.function.Consumer;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Framer;
import weir.analytics.health.FaultSpan;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.PeriodAnalysis;
import weir.analytics.report.Report;
import weir.fabric.Provenance;
import weir.fabric.sweep.Sweep;
import weir.monitor.settings.FileSettings;

/** Sweeps read from files, oldest first, each with the cables, tables and jobs that it is to be read against. */
public record Recording(List<Sweep> sweeps, Provenance provenance, FileSettings told) {
    /** With the settings of a command's options, which go before those of the files. */
    public Recording with(FabricSettings options) {
        return new Recording(sweeps, provenance, told.under(options));
    }

    public FabricSettings settings() {
        return told.settings().ofFiles();
    }

    /** Gives every frame, oldest first. */
    public void frames(Consumer<Frame> out) {
        Framer framer = settings().framer();
        sweeps.forEach(sweep -> framer.next(sweep).ifPresent(out));
    }

    public PeriodAnalysis analysis() {
        PeriodAnalysis analysis = new PeriodAnalysis(settings());
        sweeps.forEach(analysis::accept);
        return analysis;
    }

    public Report report() {
        if (told.faults() != null) {
            return analysis().report(provenance, FaultSpan.worstOfEach(told.faults()));
        }
        HealthWatch health = new HealthWatch(settings().health());
        sweeps.forEach(health::accept);
        return analysis().report(provenance, health.overall());
    }
}
