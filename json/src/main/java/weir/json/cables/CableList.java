package weir.json.cables;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.cables.CableEntry;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.fabric.Nanos;
import weir.formats.export.Csv;

/** A technician's work list, with one row for each cable: where both ends are, what is wrong, and what to do. */
public final class CableList {
    private CableList() {}

    public static String toCsv(List<CableEntry> entries) {
        List<Csv.Column<CableEntry>> columns = new ArrayList<>();
        columns.add(ofWorstFault("severity", fault -> Wording.word(fault.severity())));
        columns.add(ofWorstFault("kind", fault -> Wording.word(fault.kind())));
        columns.addAll(end("a", CableEntry::end));
        columns.addAll(end("b", CableEntry::peer));
        columns.add(new Csv.Column<>("cause", CableEntry::cause));
        columns.add(new Csv.Column<>("action", CableEntry::action));
        columns.add(new Csv.Column<>(
                "first_seen",
                entry -> time(entry.faults().stream().map(Fault::firstNanos).min(Long::compare))));
        columns.add(new Csv.Column<>(
                "last_seen",
                entry -> time(entry.faults().stream().map(Fault::lastNanos).max(Long::compare))));
        columns.add(new Csv.Column<>(
                "kinds",
                entry -> entry.faults().stream()
                        .map(fault -> Wording.word(fault.kind()))
                        .collect(Collectors.joining(" "))));
        columns.add(ofRecord("state", record -> Wording.word(record.state())));
        columns.add(ofRecord("since", record -> time(Optional.ofNullable(record.sinceNanos()))));
        columns.add(ofRecord("out_of_service", CableRecord::outOfService));
        columns.add(ofRecord("ticket", CableRecord::ticket));
        columns.add(ofRecord("failures", CableRecord::failures));
        columns.add(ofRecord("repeat_offender", CableRecord::isRepeatOffender));
        return Csv.of(columns, entries);
    }

    private static Csv.Column<CableEntry> ofWorstFault(String heading, Csv.Cell<Fault> cell) {
        return new Csv.Column<>(
                heading,
                entry ->
                        entry.faults().isEmpty() ? null : cell.of(entry.faults().get(0)));
    }

    private static Csv.Column<CableEntry> ofRecord(String heading, Csv.Cell<CableRecord> cell) {
        return new Csv.Column<>(heading, entry -> {
            CableRecord record = entry.record();
            return record == null ? null : cell.of(record);
        });
    }

    private static @Nullable Instant time(Optional<Long> nanos) {
        return nanos.map(Nanos::toInstant).orElse(null);
    }

    private interface Side {
        @Nullable
        CableEnd of(CableEntry entry);
    }

    private static List<Csv.Column<CableEntry>> end(String prefix, Side side) {
        return List.of(
                column(prefix + "_name", side, CableEnd::name),
                column(
                        prefix + "_port",
                        side,
                        end -> end.port().port() == 0 ? null : end.port().port()),
                column(prefix + "_label", side, CableEnd::label),
                column(prefix + "_location", side, CableEnd::location),
                column(prefix + "_serial", side, CableEnd::serial),
                column(prefix + "_guid", side, end -> end.port().guid()));
    }

    private static Csv.Column<CableEntry> column(String heading, Side side, Csv.Cell<CableEnd> cell) {
        return new Csv.Column<>(heading, entry -> {
            CableEnd end = side.of(entry);
            return end == null ? null : cell.of(end);
        });
    }
}
