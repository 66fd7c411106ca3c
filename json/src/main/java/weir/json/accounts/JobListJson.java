package weir.json.accounts;

import java.util.List;
import weir.analytics.accounts.Loss;
import weir.monitor.accounts.JobAccounts;

/**
 * @param total how many runs match, of which {@code jobs} has the first
 * @param complete false while stored sweeps are still to be gone through
 */
public record JobListJson(long total, List<JobAccountJson> jobs, boolean complete, String assumption) {
    public static JobListJson of(JobAccounts.JobListing listing) {
        return new JobListJson(
                listing.total(),
                listing.accounts().stream().map(JobAccountJson::of).toList(),
                listing.complete(),
                Loss.ASSUMPTION);
    }
}
