package weir.server.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.Optional;
import weir.fabric.Nanos;
import weir.store.DiskUse;

/** The series on the disk budget. */
final class StorageMetrics {
    private StorageMetrics() {}

    static String of(Optional<DiskUse> measured) throws IOException {
        if (measured.isEmpty()) {
            return "";
        }
        DiskUse use = measured.get();
        Exposition out = new Exposition();
        out.gauge("weir_storage_budget_bytes", "The disk budget.", Labels.EMPTY, (double) use.budgetBytes());
        out.gauge("weir_storage_used_bytes", "What counts against the disk budget.", Labels.EMPTY, (double)
                use.usedBytes());
        out.gauge("weir_storage_raw_bytes", "The part of it that raw counters take.", Labels.EMPTY, (double)
                use.rawBytes());
        use.oldestRawNanos()
                .ifPresent(nanos -> out.gauge(
                        "weir_storage_oldest_raw_timestamp_seconds",
                        "The oldest sweep whose raw counters a monitored fabric still has.",
                        Labels.EMPTY,
                        Nanos.toSeconds(nanos)));
        return out.text();
    }
}
