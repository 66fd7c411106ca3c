package weir.json.cables;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableEntry;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.cables.RepairCheck;
import weir.analytics.health.Fault;
import weir.analytics.report.Report;
import weir.fabric.Nanos;
import weir.json.analysis.FaultJson;
import weir.json.analysis.FaultJson.FaultPeerJson;

/**
 * A cable with its record and its faults, or with port 0 a whole node with its faults.
 *
 * @param since when it came into its state
 * @param outOfService also while it is ticketed or under check
 * @param failures how often it has gone bad: each separate trouble, and each repair that did not hold
 * @param needsAttention whether a fault is more than worth knowing
 * @param cause what is wrong, or else what last was
 * @param action what to do next; empty if there is nothing
 */
public record CableRecordJson(
        FaultPeerJson a,
        @Nullable FaultPeerJson b,
        CableState state,
        @Nullable Instant since,
        boolean outOfService,
        @Nullable String ticket,
        int failures,
        boolean repeatOffender,
        boolean needsAttention,
        String cause,
        String action,
        List<FaultJson> faults,
        @Nullable RepairCheckJson check) {

    /** @param total how many there are, though a limit may cut the list */
    public record CableRecordsJson(int total, List<CableRecordJson> cables) {
        public static CableRecordsJson of(List<CableEntry> entries, int limit, Report report) {
            Function<Fault, List<String>> jobs = report.diagnosis().jobsByFault();
            return new CableRecordsJson(
                    entries.size(),
                    entries.stream()
                            .limit(limit)
                            .map(entry -> CableRecordJson.of(entry, jobs))
                            .toList());
        }
    }

    /** @param history oldest first */
    public record CableHistoryJson(CableRecordJson cable, List<CableEventJson> history) {
        public static CableHistoryJson of(CableEntry entry, Report report) {
            CableRecord record = entry.record();
            return new CableHistoryJson(
                    CableRecordJson.of(entry, report.diagnosis().jobsByFault()),
                    record == null
                            ? List.of()
                            : record.history().stream().map(CableEventJson::of).toList());
        }
    }

    /** @param by null where Weir says so itself */
    public record CableEventJson(
            CableEvent.Step step,
            Instant at,
            @Nullable String by,
            String comment,
            @Nullable String ticket) {
        static CableEventJson of(CableEvent event) {
            return new CableEventJson(
                    event.step(), Nanos.toInstant(event.nanos()), event.by(), event.text(), event.ticket());
        }
    }

    /**
     * @param progress from 0 to 1
     * @param seconds under load and read
     * @param neededSeconds null until the link has settled
     */
    public record RepairCheckJson(
            RepairCheck.Phase phase,
            double progress,
            long seconds,
            @Nullable Long neededSeconds,
            long errors) {
        static RepairCheckJson of(RepairCheck check) {
            return new RepairCheckJson(
                    check.phase(),
                    Math.floor(100 * check.progress()) / 100,
                    Math.round(check.provenSeconds()),
                    Double.isNaN(check.neededSeconds()) ? null : Math.round(check.neededSeconds()),
                    check.errors());
        }
    }

    /** The steps that are an operator's to take. */
    public enum OperatorStep {
        OUT_OF_SERVICE,
        TICKETED,
        REPAIRED,
        BACK,
        COMMENT
    }

    /**
     * @param cable either end, a host with one cable, or a serial number
     * @param ticket may come with any step, and must with the step "ticketed"
     */
    public record NewCableMarkJson(
            String cable,
            OperatorStep step,
            @Nullable String ticket,
            @Nullable String comment) {}

    private static CableRecordJson of(CableEntry entry, Function<Fault, List<String>> jobs) {
        Optional<CableRecord> record = Optional.ofNullable(entry.record());
        return new CableRecordJson(
                FaultPeerJson.of(entry.end()),
                Optional.ofNullable(entry.peer()).map(FaultPeerJson::of).orElse(null),
                entry.state(),
                record.map(CableRecord::sinceNanos).map(Nanos::toInstant).orElse(null),
                record.filter(CableRecord::outOfService).isPresent(),
                record.map(CableRecord::ticket).orElse(null),
                entry.failures(),
                record.filter(CableRecord::isRepeatOffender).isPresent(),
                entry.needsAttention(),
                entry.cause(),
                entry.action(),
                entry.faults().stream()
                        .map(fault -> FaultJson.of(fault, jobs.apply(fault)))
                        .toList(),
                record.map(CableRecord::check).map(RepairCheckJson::of).orElse(null));
    }
}
