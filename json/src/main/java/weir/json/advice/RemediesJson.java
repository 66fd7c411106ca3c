package weir.json.advice;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.advisor.remedies.CableRepair;
import weir.advisor.remedies.Remedies;
import weir.advisor.remedies.Remedy;
import weir.analytics.Wording;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.Fault;
import weir.analytics.report.Report;
import weir.fabric.Guid;
import weir.json.Json;

/** What can be done without loading tables, and which repairs would gain most. */
public record RemediesJson(List<RemedyJson> remedies, List<RepairJson> repairs, List<String> notes) {
    /** @param kind {@code disableLink}, {@code drainHost} or {@code moveJob} */
    public record RemedyJson(
            String kind,
            Guid guid,
            int port,
            @Nullable String job,
            List<String> hosts,
            String sentence,
            List<String> commands,
            List<String> wayBack,
            String remains,
            @Nullable PredictionJson prediction) {
        static RemedyJson of(Remedy remedy) {
            return new RemedyJson(
                    Wording.word(remedy.kind()),
                    remedy.place().guid(),
                    remedy.place().port(),
                    remedy.job(),
                    remedy.hosts(),
                    remedy.sentence(),
                    remedy.commands(),
                    remedy.wayBack(),
                    remedy.remains(),
                    PredictionJson.of(remedy.prediction()));
        }
    }

    /** @param kind {@code degraded}, {@code vanished} or {@code missing} */
    public record RepairJson(
            String kind,
            Guid guid,
            int port,
            String cable,
            double gbps,
            @Nullable Double repairedGbps,
            int adaptersReconnected,
            @Nullable UplinksJson uplinks,
            @Nullable PredictionJson prediction) {
        static RepairJson of(CableRepair repair) {
            Fault fault = repair.fault();
            return new RepairJson(
                    Wording.word(fault.kind()),
                    fault.port().guid(),
                    fault.port().port(),
                    fault.end() + " to " + fault.peer(),
                    Json.rounded(repair.gbps()),
                    Json.figure(repair.repairedGbps()),
                    repair.reconnected(),
                    UplinksJson.of(repair.uplinks()),
                    PredictionJson.of(repair.prediction()));
        }
    }

    public static RemediesJson of(Report report) {
        return of(report, List.of());
    }

    public static RemediesJson of(Report report, List<CableRecord> cables) {
        Remedies found = Remedies.of(
                report.diagnosis(),
                report.faults(),
                cables,
                report.routingMode(),
                report.settings().hostRule());
        return new RemediesJson(
                found.remedies().stream().map(RemedyJson::of).toList(),
                found.repairs().stream().map(RepairJson::of).toList(),
                found.notes());
    }
}
