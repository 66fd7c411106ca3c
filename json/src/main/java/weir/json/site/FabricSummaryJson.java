package weir.json.site;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.health.Fault;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.OverallState;
import weir.analytics.report.Report;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.json.Json;
import weir.json.advice.AdviceStatusJson;
import weir.json.analysis.FaultJson;
import weir.json.analysis.SubnetManagerJson;
import weir.json.analysis.VerdictJson;
import weir.json.operation.FabricJson;
import weir.json.operation.HostListsJson;
import weir.json.operation.IncidentJson;

/**
 * One fabric at a glance. A part that is null is not known: its data is stale or missing, or the database is away.
 *
 * @param ageSeconds of its latest sweep; null for a recording
 * @param cableWork how many cables are in each state of a repair
 * @param advice what is in force, approved, being made or waiting for approval, newest first
 */
public record FabricSummaryJson(
        FabricJson fabric,
        OverallState state,
        @Nullable Double ageSeconds,
        @Nullable JobsSummaryJson jobs,
        @Nullable IncidentsSummaryJson incidents,
        @Nullable FaultsSummaryJson faults,
        List<CableCountJson> cableWork,
        @Nullable HostsSummaryJson hosts,
        @Nullable SubnetManagerJson subnetManager,
        List<AdviceStatusJson> advice) {
    /** A summary stays small however much is wrong. */
    private static final int NAMED = 10;

    /**
     * The jobs from {@code start} to {@code end}.
     *
     * @param untold those of which the counters cannot tell
     * @param lostGbps what held-back adapters could have sent
     * @param worst the slowed jobs, up to ten, the slowest first
     */
    public record JobsSummaryJson(
            Instant start,
            Instant end,
            int total,
            int slowed,
            int untold,
            @Nullable Double lostGbps,
            List<VerdictJson> worst) {
        public static JobsSummaryJson of(Diagnosis diagnosis) {
            List<Verdict> all = diagnosis.verdicts();
            List<Verdict> slowed = all.stream()
                    .filter(it -> it.cause() == Verdict.Cause.FABRIC || it.cause() == Verdict.Cause.HOST)
                    .sorted(Comparator.comparingDouble(it -> -it.stretch().factor()))
                    .toList();
            return new JobsSummaryJson(
                    Nanos.toInstant(diagnosis.mean().startNanos()),
                    Nanos.toInstant(diagnosis.mean().endNanos()),
                    all.size(),
                    slowed.size(),
                    count(all.stream().filter(it -> it.cause() == Verdict.Cause.TOO_LITTLE_DATA)),
                    Json.figure(diagnosis.lostGbps()),
                    slowed.stream()
                            .limit(NAMED)
                            .map(it -> VerdictJson.of(it, diagnosis.topology()))
                            .toList());
        }
    }

    /**
     * The open incidents, or those of the period that was asked about.
     *
     * @param worst up to ten, the critical ones first
     */
    public record IncidentsSummaryJson(int total, int critical, List<IncidentJson> worst) {
        public static IncidentsSummaryJson of(List<IncidentJson> all) {
            return new IncidentsSummaryJson(
                    all.size(),
                    count(all.stream().filter(it -> it.severity() == Finding.Severity.CRITICAL)),
                    all.stream()
                            .sorted(Comparator.comparing(IncidentJson::severity).reversed())
                            .limit(NAMED)
                            .toList());
        }
    }

    /**
     * The cables and nodes that need attention.
     *
     * @param worst up to ten, each with its worst fault
     */
    public record FaultsSummaryJson(int total, List<FaultJson> worst) {
        public static FaultsSummaryJson of(Report report) {
            Function<Fault, List<String>> jobs = report.diagnosis().jobsByFault();
            Map<PortId, Fault> byPlace = report.faults().stream()
                    .filter(it ->
                            it.severity() != Finding.Severity.INFO && !it.kind().concernsManagement())
                    .collect(Collectors.toMap(
                            Fault::place, it -> it, BinaryOperator.maxBy(Fault.BY_HARM), TreeMap::new));
            return new FaultsSummaryJson(
                    byPlace.size(),
                    byPlace.values().stream()
                            .sorted(Fault.BY_HARM.reversed())
                            .limit(NAMED)
                            .map(it -> FaultJson.of(it, jobs.apply(it)))
                            .toList());
        }
    }

    /** So many cables are in this state. */
    public record CableCountJson(CableState state, long cables) {
        /** Suspect cables are left to the faults. */
        public static List<CableCountJson> of(Stream<CableRecord> records) {
            return records
                    .map(CableRecord::state)
                    .filter(state -> state == CableState.VERIFIED || (state.isOpen() && state != CableState.SUSPECT))
                    .collect(Collectors.groupingBy(state -> state, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(each -> new CableCountJson(each.getKey(), each.getValue()))
                    .toList();
        }
    }

    /**
     * How many hosts each of the lists of {@code /hosts} has.
     *
     * @param worst up to ten of those to drain
     */
    public record HostsSummaryJson(
            int drain,
            int unproven,
            int resume,
            int unknown,
            List<HostListsJson.ListedHostJson> worst,
            List<String> notes) {
        public static HostsSummaryJson of(HostListsJson lists) {
            return new HostsSummaryJson(
                    lists.drain().size(),
                    lists.unproven().size(),
                    lists.resume().size(),
                    lists.unknown().size(),
                    lists.drain().stream().limit(NAMED).toList(),
                    lists.notes());
        }
    }

    private static int count(Stream<?> items) {
        return Math.toIntExact(items.count());
    }
}
