package weir.monitor.query;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableEntry;
import weir.analytics.cables.CableNames;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.monitor.RefusedException;
import weir.monitor.cables.CableRecords;

/** The cables of one fabric, at a moment or over a period: the faults of its report, joined with the records. */
public final class CableQuery {
    /** A verified cable that nobody marks as back stays on the work list for this long. */
    private static final long VERIFIED_NANOS = Duration.ofDays(7).toNanos();

    private static final int MAX_NAME = 300;

    /** Which cables are listed. The names, in camel case, are public. */
    public enum CableFilter {
        /** With a fault, with work still to do, or lately verified; in a period, also with anything in its history. */
        OPEN,
        ALL,
        REPEAT,
        SUSPECT,
        /** Whatever its state. */
        OUT_OF_SERVICE,
        TICKETED,
        REPAIRED,
        CHECK_FAILED,
        VERIFIED,
        BACK
    }

    private final FabricQuery fabric;
    private final Report report;
    private final List<CableRecord> records;
    private final @Nullable Instant from;
    private final long endNanos;

    /** @param to by default the present, which for marks may lie after the latest sweep */
    public CableQuery(Queries queries, CableRecords cables, FabricId id, @Nullable Instant from, @Nullable Instant to) {
        fabric = queries.about(id, from, to);
        report = fabric.report();
        this.from = from;
        // A period that takes in the latest sweep reaches the present. All of a recording is such a one.
        boolean isPresent = to == null || Nanos.of(to) >= fabric.status().slot().startNanos();
        endNanos = to == null || isPresent ? CableRecords.now(fabric.status()) : Nanos.of(to);
        records = cables.of(id).stream()
                .map(record -> isPresent ? record : record.asOf(endNanos))
                .filter(record -> !record.history().isEmpty())
                .toList();
    }

    public Report report() {
        return report;
    }

    /** @param text if given, only the cables that {@linkplain CableEntry#mentions mention} it */
    public List<CableEntry> list(CableFilter filter, @Nullable String text) {
        return CableEntry.of(report.faults(), records).stream()
                .filter(entry -> passes(entry, filter) && (text == null || entry.mentions(text)))
                .toList();
    }

    /** @throws RefusedException unless just one cable has that name */
    public CableRecord named(String name) {
        if (name.isBlank() || name.length() > MAX_NAME) {
            throw RefusedException.invalid("A cable's name has from 1 to " + MAX_NAME + " characters.");
        }
        Optional<CableRecord> found;
        try {
            found = new CableNames(fabric.status().state(), fabric.settings().health(), records).find(name);
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(String.valueOf(e.getMessage()));
        }
        return found.orElseThrow(() -> RefusedException.notFound("Fabric "
                + fabric.status().id() + " has no cable '" + name.strip()
                + "'. Name either end, as in leaf-03/17, 'gpu-001 mlx5_0' or GUID/PORT, or give its serial number."));
    }

    public CableEntry entry(CableRecord cable) {
        return CableEntry.of(report.faults(), cable);
    }

    private boolean passes(CableEntry entry, CableFilter filter) {
        CableRecord record = entry.record();
        return switch (filter) {
            case ALL -> true;
            case OPEN -> !entry.faults().isEmpty() || (record != null && isOpen(record));
            case REPEAT -> record != null && record.isRepeatOffender();
            case OUT_OF_SERVICE -> record != null && record.outOfService();
            default -> entry.state() == CableState.valueOf(filter.name());
        };
    }

    private boolean isOpen(CableRecord record) {
        return record.state().isOpen()
                || record.outOfService()
                || (record.state() == CableState.VERIFIED
                        && endNanos - Objects.requireNonNull(record.sinceNanos()) < VERIFIED_NANOS)
                || (from != null && !record.during(Nanos.of(from), endNanos).isEmpty());
    }
}
