package weir.json.site;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.accounts.Loss;
import weir.analytics.cables.CableState;
import weir.analytics.health.Fault;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.json.accounts.JobAccountJson;
import weir.json.accounts.LossJson;
import weir.json.advice.AdviceStatusJson;
import weir.json.analysis.FaultJson;
import weir.monitor.report.FabricReport;
import weir.monitor.report.Repair;
import weir.monitor.report.ReportStep;
import weir.monitor.report.SiteReport;
import weir.monitor.report.SiteReports;
import weir.monitor.report.Sums;
import weir.monitor.report.TroubledCable;
import weir.store.JobCosts;

/**
 * What a period cost, and what was done in it. Times follow UTC, and weeks begin on Monday.
 *
 * @param summary the answer in a few sentences, for people
 * @param complete false while stored sweeps are still to be gone through; their time counts as not watched
 * @param assumption what the two ends of each range of GPU-hours rest on
 * @param earlier the equally long time just before; null if no job was judged in it
 * @param timeline the period by {@code step}, from when it was first watched
 * @param leftOut recordings and simulated fabrics, which are not added to a site's own; ask for one by name
 * @param advice what was in force or was offered in the period, newest first
 */
public record SiteReportJson(
        Instant from,
        Instant to,
        Instant made,
        Provenance provenance,
        List<String> summary,
        boolean complete,
        String assumption,
        SumsJson total,
        @Nullable SumsJson earlier,
        List<SumsJson> weeks,
        ReportStep step,
        List<SumsJson> timeline,
        List<ReportedFabricJson> fabrics,
        List<String> leftOut,
        ReportedJobsJson jobs,
        ReportedCablesJson cables,
        List<ReportedRepairJson> repairs,
        List<ReportedAdviceJson> advice) {
    /** One fabric's part. */
    public record ReportedFabricJson(String fabric, boolean recording, Instant lastSweep, SumsJson total) {}

    /**
     * The runs that were seen in the period, counted by the verdicts on their whole runs.
     *
     * @param untold those of which the counters cannot tell
     * @param worst the ten that lost most in the period
     */
    public record ReportedJobsJson(long total, long slowed, long untold, List<ReportedJobJson> worst) {}

    /** @param gpuHoursLost within the period; the figures in {@code job} are of its whole run */
    public record ReportedJobJson(JobAccountJson job, LossJson gpuHoursLost) {}

    /**
     * The cables that had a fault or were worked on.
     *
     * @param open those that still needed something at the period's end
     * @param worst ten: the dearest first, then the most severe, then the repeat offenders
     */
    public record ReportedCablesJson(long total, long open, long repeatOffenders, List<ReportedCableJson> worst) {}

    /**
     * @param end with its label, rack and serial number, where they are known
     * @param state at the period's end
     * @param failures in its whole life up to then
     * @param gpuHoursLost to the bandwidth that it lacked; null if no loss was traced to it
     */
    public record ReportedCableJson(
            String fabric,
            String end,
            String peer,
            CableState state,
            int failures,
            @Nullable String ticket,
            @Nullable FaultJson fault,
            @Nullable LossJson gpuHoursLost) {
        static ReportedCableJson of(String fabric, TroubledCable troubled) {
            return new ReportedCableJson(
                    fabric,
                    troubled.cable().end().toString(),
                    troubled.cable().peer().toString(),
                    troubled.cable().state(),
                    troubled.cable().failures(),
                    troubled.cable().ticket(),
                    troubled.fault() == null ? null : FaultJson.of(troubled.fault(), List.of()),
                    troubled.loss().mostGpuHours() > 0 ? LossJson.of(troubled.loss()) : null);
        }
    }

    /**
     * @param by null where Weir saw a new serial number that nobody marked, or needs no login
     * @param troubleFrom when the trouble that it was for began
     * @param outcome by the period's end
     */
    public record ReportedRepairJson(
            String fabric,
            String end,
            String peer,
            Instant at,
            @Nullable String by,
            String comment,
            @Nullable String ticket,
            Fault.@Nullable Kind fault,
            @Nullable Instant troubleFrom,
            Repair.RepairOutcome outcome) {
        static ReportedRepairJson of(String fabric, Repair repair) {
            return new ReportedRepairJson(
                    fabric,
                    repair.cable().end().toString(),
                    repair.cable().peer().toString(),
                    Nanos.toInstant(repair.work().nanos()),
                    repair.work().by(),
                    repair.work().comment(),
                    repair.ticket(),
                    repair.fault() == null ? null : repair.fault().kind(),
                    repair.troubleFromNanos() == null ? null : Nanos.toInstant(repair.troubleFromNanos()),
                    repair.outcome());
        }
    }

    /** A piece of advice, with its predicted gain and, if there is one, its measured gain. */
    public record ReportedAdviceJson(String fabric, AdviceStatusJson status) {}

    public static SiteReportJson of(SiteReport report) {
        Sums earlier = report.earlier();
        return new SiteReportJson(
                Nanos.toInstant(report.period().fromNanos()),
                Nanos.toInstant(report.period().toNanos()),
                Nanos.toInstant(report.madeNanos()),
                report.fabrics().get(0).status().provenance(),
                ReportWords.summary(report),
                report.complete(),
                Loss.ASSUMPTION,
                SumsJson.of(report.total()),
                earlier.isKnown() ? SumsJson.of(earlier) : null,
                report.byWeeks().stream().map(SumsJson::of).toList(),
                report.step(),
                report.bySteps().stream().map(SumsJson::of).toList(),
                report.fabrics().stream()
                        .map(fabric -> new ReportedFabricJson(
                                fabric.status().id().value(),
                                fabric.status().isRecording(),
                                Nanos.toInstant(fabric.status().slot().startNanos()),
                                SumsJson.of(fabric.total())))
                        .toList(),
                report.leftOut().stream().map(FabricId::value).toList(),
                jobs(report),
                cables(report),
                ofAll(report, FabricReport::repairs)
                        .map(each -> ReportedRepairJson.of(each.getKey(), each.getValue()))
                        .sorted(Comparator.comparing(ReportedRepairJson::at).reversed())
                        .toList(),
                ofAll(report, FabricReport::advice)
                        .map(each -> new ReportedAdviceJson(each.getKey(), AdviceStatusJson.of(each.getValue())))
                        .sorted(Comparator.comparing((ReportedAdviceJson each) -> each.status.asked())
                                .reversed())
                        .toList());
    }

    private static ReportedJobsJson jobs(SiteReport report) {
        List<JobCosts.RunCounts> counts =
                report.fabrics().stream().map(FabricReport::runs).toList();
        return new ReportedJobsJson(
                counts.stream().mapToLong(JobCosts.RunCounts::all).sum(),
                counts.stream().mapToLong(JobCosts.RunCounts::slowed).sum(),
                counts.stream().mapToLong(JobCosts.RunCounts::untold).sum(),
                ofAll(report, FabricReport::dearest)
                        .map(Map.Entry::getValue)
                        .sorted(Comparator.comparingDouble(run -> -run.loss().mostGpuHours()))
                        .limit(SiteReports.WORST)
                        .map(run -> new ReportedJobJson(JobAccountJson.of(run.account()), LossJson.of(run.loss())))
                        .toList());
    }

    private static ReportedCablesJson cables(SiteReport report) {
        List<Map.Entry<String, TroubledCable>> all =
                ofAll(report, FabricReport::cables).toList();
        return new ReportedCablesJson(
                all.size(),
                all.stream()
                        .filter(each -> each.getValue().cable().state().isOpen())
                        .count(),
                all.stream()
                        .filter(each -> each.getValue().cable().isRepeatOffender())
                        .count(),
                all.stream()
                        .sorted(Map.Entry.comparingByValue(TroubledCable.WORST_FIRST))
                        .limit(SiteReports.WORST)
                        .map(each -> ReportedCableJson.of(each.getKey(), each.getValue()))
                        .toList());
    }

    /** Each with the id of its fabric. */
    private static <T> Stream<Map.Entry<String, T>> ofAll(SiteReport report, Function<FabricReport, List<T>> items) {
        return report.fabrics().stream()
                .flatMap(fabric -> items.apply(fabric).stream()
                        .map(item -> Map.entry(fabric.status().id().value(), item)));
    }
}
