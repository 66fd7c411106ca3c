package weir.cli.simulation;

import static weir.cli.output.Terminal.column;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.cli.output.Terminal;
import weir.json.simulation.CurveJson;
import weir.json.simulation.OutcomeJson;
import weir.json.simulation.SweptCurveJson;
import weir.json.simulation.TrialSettingsJson;
import weir.simulator.Words;

/** The results of {@code weir simulate}, for people. */
final class SimulationText {
    private SimulationText() {}

    static void write(OutcomeJson run, TrialSettingsJson settings, Terminal text) {
        introduce(settings, text);
        text.line(routers(settings) + ".");
        text.line("");
        text.line("Offered   " + rate(run.offered()) + " flits for each terminal and cycle");
        text.line("Accepted  " + accepted(run));
        if (run.latency() != null) {
            text.line("Latency   " + latency(run) + " cycles; 99% within " + whole(run.latency99()));
        } else {
            text.line("Latency   none: "
                    + (run.saturated() ? "the network is saturated" : "no packet was created while measuring"));
        }
        text.line("Hops      " + Terminal.decimal(run.hops()));
        text.line(String.format(Locale.ROOT, "Packets   %,d in %,d cycles", run.packets(), run.cycles()));
    }

    static void write(List<SweptCurveJson> curves, Terminal text) {
        introduce(curves.get(0).settings(), text);
        text.line("Loads are flits for each terminal and cycle, and latencies are cycles.");
        for (SweptCurveJson swept : curves) {
            text.table(
                    routers(swept.settings()),
                    swept.curve().points().stream(),
                    column("load", run -> rate(run.load())),
                    column("accepted", SimulationText::accepted),
                    column("latency", run -> run.saturated() ? "saturated" : latency(run)),
                    column("99%", run -> whole(run.latency99())),
                    column("hops", run -> Terminal.decimal(run.hops())));
            text.line("  " + saturation(swept.curve().saturation()));
        }
    }

    private static void introduce(TrialSettingsJson settings, Terminal text) {
        text.line("Simulated " + settings.traffic() + " on " + settings.network() + ": "
                + Wording.count(settings.terminals(), "terminal") + ", " + Wording.count(settings.routers(), "router")
                + ", seed " + settings.seed() + ". Each ± is a 95% confidence interval.");
    }

    private static String routers(TrialSettingsJson settings) {
        return "Routing " + settings.routing() + ", " + Words.of(settings.switching()) + ", "
                + Wording.count(settings.vcs(), "VC") + " of " + Wording.count(settings.buffer(), "flit")
                + ", packets of " + Wording.count(settings.packetFlits(), "flit");
    }

    private static String saturation(CurveJson.@Nullable SaturationJson gap) {
        if (gap == null) {
            return "It keeps up with every load.";
        }
        return gap.sustained() == null
                ? "It saturates at or below " + rate(gap.saturated()) + "."
                : "It saturates between " + rate(gap.sustained()) + " and " + rate(gap.saturated()) + ".";
    }

    private static String accepted(OutcomeJson run) {
        return rate(run.accepted()) + (run.acceptedMargin() == null ? "" : " ± " + digits(run.acceptedMargin(), 2));
    }

    private static String latency(OutcomeJson run) {
        return Terminal.decimal(run.latency())
                + (run.latencyMargin() == null ? "" : " ± " + Terminal.decimal(run.latencyMargin()));
    }

    private static String whole(@Nullable Double cycles) {
        return cycles == null ? "" : String.valueOf(Math.round(cycles));
    }

    private static String rate(double flits) {
        return digits(flits, 4);
    }

    private static String digits(double value, int digits) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }
}
