package weir.monitor.report;

import java.util.List;
import weir.monitor.FabricStatus;
import weir.monitor.advice.AdviceStanding;
import weir.store.JobCosts;

/**
 * One fabric's part of a report.
 *
 * @param earlier the equally long time just before
 * @param advice what was in force or was offered in the period, newest first
 */
public record FabricReport(
        FabricStatus status,
        Sums.Ledger ledger,
        Sums.Ledger earlier,
        JobCosts.RunCounts runs,
        List<JobCosts.DearRun> dearest,
        List<TroubledCable> cables,
        List<Repair> repairs,
        List<AdviceStanding> advice) {
    public Sums total() {
        return Sums.of(List.of(ledger), ledger.range());
    }
}
