package weir.server.report;

import static weir.json.site.ReportWords.minute;
import static weir.json.site.ReportWords.number;
import static weir.server.report.LossSections.capitalised;
import static weir.server.report.LossSections.joined;
import static weir.server.report.LossSections.stretch;
import static weir.server.report.ReportTable.figures;
import static weir.server.report.ReportTable.words;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.json.advice.AdviceStatusJson;
import weir.json.analysis.FaultJson;
import weir.json.site.ReportWords;
import weir.json.site.SiteReportJson;
import weir.json.site.SiteReportJson.ReportedAdviceJson;
import weir.json.site.SiteReportJson.ReportedCableJson;
import weir.json.site.SiteReportJson.ReportedCablesJson;
import weir.json.site.SiteReportJson.ReportedRepairJson;
import weir.monitor.report.Repair.RepairOutcome;
import weir.server.report.ReportTable.Cell;

/** The parts of the page on the fabric's upkeep: its bad cables, their repairs, and the advice that was followed. */
record WorkSections(SiteReportJson report) {
    /** The JSON has all. */
    private static final int ROWS = 25;

    ReportSection cables() {
        ReportedCablesJson cables = report.cables();
        String lead = cables.total() == 0
                ? report.total().watchedSeconds() == 0
                        ? "Unknown: none of the period was watched."
                        : "No cable had a fault while Weir watched."
                : counted(cables.total(), "cable") + " had a fault or unfinished work, " + number(cables.open())
                        + " of them still at the period's end."
                        + (cables.repeatOffenders() > 0
                                ? " " + number(cables.repeatOffenders()) + " had failed more than once."
                                : "")
                        + " Hours are traced to a cable only for bandwidth that it lacked.";
        return new ReportSection(
                "The worst cables",
                lead,
                ReportTable.of(
                        cables.worst(),
                        words("Cable", each -> ends(each.fabric(), each.end(), each.peer())),
                        words("Worst fault", each -> fault(each.fault())),
                        figures(
                                "Failures",
                                each -> Cell.of(number(each.failures())).in(each.failures() > 1 ? "bad" : "")),
                        figures(
                                "GPU-hours lost",
                                each -> Cell.of(
                                        each.gpuHoursLost() == null
                                                ? "none traced"
                                                : LossSections.range(each.gpuHoursLost()))),
                        words("State", WorkSections::state)));
    }

    ReportSection repairs() {
        List<ReportedRepairJson> all = report.repairs();
        List<Duration> waits = all.stream()
                .filter(each -> each.troubleFrom() != null)
                .map(each -> Duration.between(each.troubleFrom(), each.at()))
                .sorted()
                .toList();
        String lead = all.isEmpty()
                ? "No repair was recorded."
                : counted(all.size(), "repair") + ", of which " + number(verified())
                        + " passed a check under load and held."
                        + (waits.size() < 2
                                ? ""
                                : " Half were done within " + span(waits.get((waits.size() - 1) / 2))
                                        + " of the first sign.")
                        + latestOf(all);
        return new ReportSection(
                "What was repaired",
                lead,
                ReportTable.of(
                        all.stream().limit(ROWS).toList(),
                        words("Cable", each -> ends(each.fabric(), each.end(), each.peer())),
                        words(
                                "Fault",
                                each -> Cell.of(
                                        each.fault() == null ? "None seen" : name(each.fault()),
                                        joined("", each.ticket()))),
                        words("Repaired", each -> Cell.of(minute(each.at()), joined(": ", each.by(), each.comment()))),
                        figures(
                                "After",
                                each -> Cell.of(
                                        each.troubleFrom() == null
                                                ? ""
                                                : span(Duration.between(each.troubleFrom(), each.at())))),
                        words("Result", each -> outcome(each.outcome()))));
    }

    ReportSection advice() {
        List<ReportedAdviceJson> all = report.advice();
        long applied =
                all.stream().filter(each -> each.status().applied() != null).count();
        String lead = all.isEmpty()
                ? "No change of routes was advised or in force."
                : "Of " + counted(all.size(), "advised change") + " of routes, " + number(applied)
                        + " came into force. The"
                        + " figures are the jobs' mean stretch before and after, where 1× is not slowed."
                        + latestOf(all);
        return new ReportSection(
                "What advice gained",
                lead,
                ReportTable.of(
                        all.stream()
                                .sorted(Comparator.comparing(
                                        each -> each.status().applied() == null))
                                .limit(ROWS)
                                .toList(),
                        words(
                                "Advice",
                                each -> Cell.of(
                                        joined(
                                                " ",
                                                several() ? each.fabric() : "",
                                                "#" + each.status().number()),
                                        "asked " + minute(each.status().asked()))),
                        words(
                                "Standing",
                                each -> Cell.of(capitalised(each.status().standing()), inForce(each.status()))),
                        figures("Predicted", each -> predicted(each.status().predicted())),
                        figures("Measured", each -> measured(each.status()))));
    }

    long verified() {
        return report.repairs().stream()
                .filter(each -> each.outcome() == RepairOutcome.VERIFIED)
                .count();
    }

    private boolean several() {
        return report.fabrics().size() > 1;
    }

    private Cell ends(String fabric, String end, String peer) {
        return Cell.of(end, "to " + peer + (several() ? ", " + fabric : ""));
    }

    private static Cell fault(@Nullable FaultJson fault) {
        return fault == null
                ? Cell.of("None seen")
                : Cell.of(name(fault.kind()), fault.severity() == Finding.Severity.CRITICAL ? "critical" : "");
    }

    private static Cell state(ReportedCableJson cable) {
        return Cell.of(name(cable.state()), joined("", cable.ticket()))
                .in(cable.state().isOpen() ? "warning" : "good");
    }

    private static Cell outcome(RepairOutcome outcome) {
        return Cell.of(name(outcome))
                .in(
                        switch (outcome) {
                            case VERIFIED -> "good";
                            case CHECK_FAILED, FAILED_AGAIN -> "bad";
                            case UNDER_CHECK, UNCHECKED -> "";
                        });
    }

    private String inForce(AdviceStatusJson advice) {
        Instant applied = advice.applied();
        if (applied == null) {
            return "never in force";
        }
        Instant replaced = advice.replaced();
        return replaced == null
                ? "since " + minute(applied)
                : "for " + span(Duration.between(applied, replaced)) + " from " + minute(applied);
    }

    private static Cell predicted(AdviceStatusJson.@Nullable PredictedJson predicted) {
        return predicted == null
                ? Cell.of("")
                : Cell.of(change(
                        predicted.before() == null ? null : predicted.before().stretch(),
                        predicted.after().stretch()));
    }

    private static Cell measured(AdviceStatusJson advice) {
        AdviceStatusJson.MeasuredJson measured = advice.measured();
        Double before = measured == null ? null : measured.before().stretch();
        Double after = measured == null ? null : measured.after().stretch();
        if (measured == null || before == null || after == null) {
            return Cell.of("not measured");
        }
        long saved = Math.round(100 * (1 - after / before));
        return Cell.of(
                        change(before, after),
                        (saved == 0
                                        ? "no change"
                                        : Math.abs(saved) + "% " + (saved > 0 ? "less" : "more")
                                                + " time communicating")
                                + ", " + counted(measured.after().jobs().size(), "job"))
                .in(saved > 0 ? "good" : saved < 0 ? "bad" : "");
    }

    private static String change(@Nullable Double before, @Nullable Double after) {
        return (before == null ? "" : stretch(before) + " → ") + stretch(after);
    }

    private static String latestOf(List<?> all) {
        return all.size() > ROWS ? " " + ROWS + " are shown." : "";
    }

    private static String name(Enum<?> constant) {
        return capitalised(ReportWords.spaced(Wording.word(constant)));
    }

    static String counted(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String span(Duration length) {
        return Wording.span((double) length.toSeconds());
    }
}
