package weir.json.analysis;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultText;
import weir.analytics.report.Report;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.json.Json;

/**
 * A fault of a cable, or with port 0 of a whole node.
 *
 * @param label the port's number on the front panel
 * @param location the node's place in the cabling plan
 * @param serial of the cable or module
 * @param cause the sentence without the {@code action} that ends it
 * @param count errors, discards or downs within {@code seconds}; for a whole node, its cables
 * @param jobs the ids of those that ran on its host, or whose ways it lies on
 */
public record FaultJson(
        Fault.Kind kind,
        Guid guid,
        int port,
        String name,
        @Nullable String label,
        @Nullable String location,
        @Nullable String serial,
        @Nullable FaultPeerJson peer,
        Finding.Severity severity,
        String sentence,
        String cause,
        String action,
        Instant first,
        Instant last,
        @Nullable Long count,
        @Nullable Double seconds,
        @Nullable Double bitErrorRate,
        @Nullable Double gbps,
        @Nullable Double expectedGbps,
        List<String> jobs) {

    public static List<FaultJson> of(Report report) {
        Function<Fault, List<String>> jobs = report.diagnosis().jobsByFault();
        return report.faults().stream()
                .map(fault -> of(fault, jobs.apply(fault)))
                .toList();
    }

    public static FaultJson of(Fault fault, List<String> jobs) {
        CableEnd end = fault.end();
        CableEnd peer = fault.peer();
        Fault.Figures figures = fault.figures();
        FaultText text = FaultText.of(fault);
        return new FaultJson(
                fault.kind(),
                fault.port().guid(),
                fault.port().port(),
                end.name(),
                end.label(),
                end.location(),
                end.serial(),
                peer == null ? null : FaultPeerJson.of(peer),
                fault.severity(),
                text.sentence(),
                text.cause(),
                text.action(),
                Nanos.toInstant(fault.firstNanos()),
                Nanos.toInstant(fault.lastNanos()),
                Double.isNaN(figures.count()) ? null : Math.round(figures.count()),
                Double.isFinite(figures.seconds()) ? figures.seconds() : null,
                // Rounded to four decimals like other figures, it would always be 0.
                Double.isNaN(figures.bitErrorRate()) ? null : figures.bitErrorRate(),
                Json.figure(figures.gbps()),
                Json.figure(figures.expectedGbps()),
                jobs);
    }

    /** One end of a cable, such as a fault's other end. */
    public record FaultPeerJson(
            Guid guid,
            int port,
            String name,
            @Nullable String label,
            @Nullable String location,
            @Nullable String serial) {
        public static FaultPeerJson of(CableEnd end) {
            return new FaultPeerJson(
                    end.port().guid(), end.port().port(), end.name(), end.label(), end.location(), end.serial());
        }
    }
}
