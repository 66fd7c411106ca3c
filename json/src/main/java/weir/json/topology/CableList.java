package weir.json.topology;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultText;
import weir.fabric.Nanos;
import weir.formats.export.Csv;

/** The faults as a technician's work list: where both ends are, what is wrong, and what to do. */
public final class CableList {
    private CableList() {}

    public static String toCsv(List<Fault> faults) {
        List<Csv.Column<Fault>> columns = new ArrayList<>();
        columns.add(new Csv.Column<>("severity", fault -> Wording.word(fault.severity())));
        columns.add(new Csv.Column<>("kind", fault -> Wording.word(fault.kind())));
        columns.addAll(end("a", Fault::end));
        columns.addAll(end("b", Fault::peer));
        columns.add(new Csv.Column<>("cause", fault -> FaultText.of(fault).cause()));
        columns.add(new Csv.Column<>("action", fault -> FaultText.of(fault).action()));
        columns.add(new Csv.Column<>("first_seen", fault -> Nanos.toInstant(fault.firstNanos())));
        columns.add(new Csv.Column<>("last_seen", fault -> Nanos.toInstant(fault.lastNanos())));
        return Csv.of(
                columns,
                faults.stream()
                        .filter(fault -> !fault.kind().concernsManagement())
                        .toList());
    }

    private interface Side {
        @Nullable
        CableEnd of(Fault fault);
    }

    private static List<Csv.Column<Fault>> end(String prefix, Side side) {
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

    private static Csv.Column<Fault> column(String heading, Side side, Csv.Cell<CableEnd> cell) {
        return new Csv.Column<>(heading, fault -> {
            CableEnd end = side.of(fault);
            return end == null ? null : cell.of(end);
        });
    }
}
