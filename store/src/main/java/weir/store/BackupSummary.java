package weir.store;

import java.time.Instant;

/** What was saved or restored, and the moment that it shows. */
public record BackupSummary(Instant taken, int schemaVersion, int tables, long rows) {}
