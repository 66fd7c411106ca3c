package weir.cli.analysis;

import static weir.cli.output.Terminal.column;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.report.OverallState;
import weir.analytics.verdicts.Stretch;
import weir.cli.output.Terminal;
import weir.fabric.Names;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.tpr.Impact;
import weir.formats.Dating;
import weir.json.analysis.AnalysisJson;
import weir.json.analysis.DiagnosisJson;
import weir.json.analysis.FaultJson;
import weir.json.analysis.ImpactsJson;
import weir.json.analysis.VerdictJson;
import weir.json.topology.LinkJson;

/** An analysis for people, in the order of an operator's questions. Each list shows its worst few. */
final class AnalysisText {
    private static final int SHOWN = 10;

    private AnalysisText() {}

    static void write(AnalysisJson analysis, Terminal text) {
        DiagnosisJson diagnosis = analysis.diagnosis();
        long known = analysis.ports().stream()
                .filter(port -> port.utilization() != null)
                .count();
        long waits = analysis.ports().stream()
                .filter(port -> port.stall() != null || port.marked() != null)
                .count();
        String period = Nanos.of(diagnosis.end()) == Dating.NO_TIME
                ? " without a time"
                : " from " + diagnosis.start() + " to " + diagnosis.end();
        text.line(Wording.count(analysis.sweeps(), Wording.word(diagnosis.provenance()) + " sweep") + period + ". "
                + known + " of " + analysis.ports().size() + " links have a rate.");
        text.line(diagnosis.state().sentence());
        long estimated = analysis.ports().stream()
                .filter(AnalysisJson.PortLoadJson::stallEstimated)
                .count();
        if (estimated > 0) {
            text.line("The stall of " + Wording.count(estimated, "link")
                    + " is estimated, since no wait unit was reported or given with --wait-bytes.");
        }
        if (diagnosis.bottlenecks().isEmpty()) {
            boolean sure = diagnosis.state().level() != OverallState.Level.CANNOT_TELL
                    && diagnosis.jobs().stream().noneMatch(AnalysisText::isSlowed);
            String none = sure ? "No link held traffic back." : "No link at fault was found.";
            text.line(waits == 0 ? "No link has a wait figure, so nothing can be told of congestion." : none);
        }
        list(
                text,
                "Jobs",
                diagnosis.jobs().stream().map(job -> job.id() + " " + job.name() + ": " + job.sentence() + cost(job)));
        if (diagnosis.jobs().stream().anyMatch(AnalysisText::isSlowed)) {
            text.line(
                    "  That is how much longer a job's communication takes. Counters do not show how much of a step waits for it.");
        }
        list(
                text,
                "Bottlenecks (estimated)",
                diagnosis.bottlenecks().stream()
                        .map(root -> root.sentence() + " Confidence: " + Wording.word(root.confidence()) + ".")
                        .distinct());
        list(
                text,
                "Uneven adaptive groups",
                diagnosis.imbalances().stream().map(DiagnosisJson.ImbalanceJson::sentence));
        list(text, "Faults", diagnosis.faults().stream().map(fault -> fault.sentence() + touched(fault)));
        text.table(
                "Hot links",
                analysis.hotLinks().stream().limit(SHOWN),
                column("FROM", link -> link.name() + " port " + link.port()),
                column("TO", link -> link.peer().name() + " port " + link.peer().port()),
                column("UTILIZATION", link -> Terminal.percent(link.utilization())),
                column("STALL", link -> Terminal.percent(link.stall(), link.stallEstimated())),
                Terminal.<LinkJson>column("MARKED", link -> Terminal.percent(link.marked(), link.markedEstimated()))
                        .onlyIf(analysis.ports().stream().anyMatch(port -> port.marked() != null)));
        text.table(
                "Switches with the highest TPR impact ("
                        + (analysis.impacts().provenance() == Provenance.ESTIMATED ? "estimated" : "exact")
                        + ", in link rates)",
                analysis.impacts().switches().stream()
                        .filter(impact -> impact.local() != null)
                        .sorted(Comparator.comparingDouble(AnalysisText::totalImpact)
                                .reversed())
                        .limit(SHOWN),
                column("SWITCH", impact -> impact.name()),
                column("LOCAL", impact -> classed(impact.localImpact(), impact.local())),
                column("GLOBAL", impact -> classed(impact.globalImpact(), impact.global())));
    }

    private static boolean isSlowed(VerdictJson job) {
        return job.stretch() != null && job.stretch() >= Stretch.SLOWED;
    }

    private static String touched(FaultJson fault) {
        return fault.jobs().isEmpty()
                ? ""
                : (fault.jobs().size() == 1 ? " It touches job " : " It touches jobs ")
                        + Names.some(fault.jobs(), SHOWN) + ".";
    }

    private static String cost(VerdictJson job) {
        return isSlowed(job)
                ? " It cost at most " + Terminal.percent(job.heldShare()) + " of its time, or "
                        + Terminal.decimal(job.mostGpuHoursLost()) + " GPU-hours."
                : "";
    }

    private static void list(Terminal text, String title, Stream<String> sentences) {
        List<String> all = sentences.toList();
        if (!all.isEmpty()) {
            text.line("");
            text.line(title);
            all.stream().limit(SHOWN).forEach(sentence -> text.line("  - " + sentence));
        }
        if (all.size() > SHOWN) {
            text.line("  and " + (all.size() - SHOWN) + " more, which --json lists");
        }
    }

    private static double totalImpact(ImpactsJson.SwitchImpactJson impact) {
        return Objects.requireNonNullElse(impact.localImpact(), 0.0)
                + Objects.requireNonNullElse(impact.globalImpact(), 0.0);
    }

    private static String classed(@Nullable Double value, @Nullable Impact impact) {
        return Terminal.decimal(value) + " " + Wording.word(String.valueOf(impact));
    }
}
