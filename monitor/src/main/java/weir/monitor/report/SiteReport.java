package weir.monitor.report;

import java.util.List;
import weir.fabric.FabricId;
import weir.monitor.TimeRange;

/**
 * What a period cost on one fabric or several, and what was done in it.
 *
 * @param period spans those of the fabrics, which differ only among recordings
 * @param plotted the period from when it was first watched
 * @param complete false while some of the period's sweeps are still to be gone through
 * @param leftOut the recordings and simulated fabrics that are not added to a site's own
 */
public record SiteReport(
        long madeNanos,
        TimeRange period,
        TimeRange plotted,
        boolean complete,
        List<FabricReport> fabrics,
        List<FabricId> leftOut) {
    public ReportStep step() {
        return ReportStep.fitting(plotted);
    }

    public Sums total() {
        return over(period);
    }

    /** Of the equally long time just before each fabric's period. */
    public Sums earlier() {
        List<Sums.Ledger> ledgers = fabrics.stream().map(FabricReport::earlier).toList();
        return Sums.of(
                ledgers,
                SiteReports.span(ledgers.stream().map(Sums.Ledger::range).toList()));
    }

    public List<Sums> bySteps() {
        return step().divide(plotted).stream().map(this::over).toList();
    }

    /** Without the weeks between two recordings. */
    public List<Sums> byWeeks() {
        return ReportStep.WEEK.divide(period).stream()
                .map(this::over)
                .filter(week -> week.seconds() > 0)
                .toList();
    }

    private Sums over(TimeRange range) {
        return Sums.of(fabrics.stream().map(FabricReport::ledger).toList(), range);
    }
}
