package weir.json.topology;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.counters.Counter;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.NodeKind;
import weir.formats.PortCounters;
import weir.formats.Warning;
import weir.formats.dump.Contents;

/**
 * What some files hold. The lists from {@code nodes} on are there only in a full inspection.
 *
 * @param unmatchedHosts the hosts of jobs that match no adapter among the cables
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record InspectionJson(
        CountsJson counts,
        List<Warning> warnings,
        List<FileJson> files,
        List<String> unmatchedHosts,
        List<ManagerJson> subnetManagers,
        @Nullable List<NodeJson> nodes,
        @Nullable List<CableJson> cables,
        @Nullable List<CountersJson> counters,
        @Nullable List<JobJson> jobs,
        @Nullable List<DiagnosticsJson> diagnostics) {
    public static InspectionJson of(Contents contents, List<Warning> warnings, HostRule rule, boolean full) {
        List<FileJson> files = contents.files().stream()
                .map(file -> new FileJson(file.file(), file.format()))
                .toList();
        Hosts hosts = new Hosts(contents.topology(), rule.with(contents.sheets().hostMap()));
        List<String> unmatched = contents.topology().nodeCount() == 0 ? List.of() : hosts.unmatched(contents.jobs());
        List<ManagerJson> managers = contents.management().managers().stream()
                .map(manager -> ManagerJson.of(manager, contents.topology()))
                .toList();
        if (!full) {
            return new InspectionJson(
                    CountsJson.of(contents), warnings, files, unmatched, managers, null, null, null, null, null);
        }
        return new InspectionJson(
                CountsJson.of(contents),
                warnings,
                files,
                unmatched,
                managers,
                contents.topology().nodes().stream().map(NodeJson::of).toList(),
                contents.topology().cables().stream().map(CableJson::of).toList(),
                contents.counters().stream().map(CountersJson::of).toList(),
                contents.jobs().jobs().stream()
                        .map(job -> new JobJson(job.id(), job.name(), job.hosts()))
                        .toList(),
                contents.diagnostics().byPort().entrySet().stream()
                        .map(port -> DiagnosticsJson.of(port.getKey(), port.getValue()))
                        .toList());
    }

    /** @param adapters includes aggregation nodes */
    public record CountsJson(
            long switches,
            long adapters,
            long aggregationNodes,
            long routers,
            int cables,
            long routeEntries,
            int counterPorts,
            int jobs,
            int roles,
            int demandRows,
            int mappedGuids,
            int plannedCables,
            int diagnosedPorts) {
        static CountsJson of(Contents contents) {
            ToLongFunction<NodeKind> count = kind -> contents.topology().nodes().stream()
                    .filter(node -> node.kind() == kind)
                    .count();
            long aggregationNodes = count.applyAsLong(NodeKind.AGGREGATION_NODE);
            return new CountsJson(
                    count.applyAsLong(NodeKind.SWITCH),
                    count.applyAsLong(NodeKind.ADAPTER) + aggregationNodes,
                    aggregationNodes,
                    count.applyAsLong(NodeKind.ROUTER),
                    contents.topology().cables().size(),
                    contents.tables().entryCount(),
                    contents.counters().size(),
                    contents.jobs().jobs().size(),
                    contents.sheets().roles().rules().size(),
                    contents.sheets().demand().size(),
                    contents.sheets().hostMap().size(),
                    contents.sheets().plan().cables().size(),
                    contents.diagnostics().byPort().size());
        }
    }

    /** @param format null for a file of no known kind */
    public record FileJson(String file, @Nullable String format) {}

    /**
     * A port's raw counters under perfquery's names, as digits, since they outgrow JSON numbers.
     *
     * @param values the 64-bit register where the port has it, except where a basic error counter shows more
     * @param basic the narrow registers of counters that the port has in both widths
     */
    public record CountersJson(
            @Nullable Guid guid,
            @Nullable Integer lid,
            int port,
            Map<String, String> values,
            Map<String, String> basic) {
        static CountersJson of(PortCounters port) {
            Map<String, String> values = new LinkedHashMap<>();
            Map<String, String> basic = new LinkedHashMap<>();
            for (Counter counter : Counter.values()) {
                Long narrow = port.values().get(counter.basic());
                Long wide = port.values().get(counter.extended());
                Long shown = wide == null
                                || (narrow != null
                                        && counter.kind() == Counter.Kind.ERROR
                                        && Long.compareUnsigned(narrow, wide) > 0)
                        ? narrow
                        : wide;
                if (shown != null) {
                    values.put(counter.label(), Long.toUnsignedString(shown));
                }
                if (narrow != null && wide != null && !counter.basic().equals(counter.extended())) {
                    basic.put(counter.label(), Long.toUnsignedString(narrow));
                }
            }
            Lid lid = port.lid();
            return new CountersJson(port.guid(), lid == null ? null : lid.value(), port.port(), values, basic);
        }
    }

    /** A job and its hosts. */
    public record JobJson(String id, String name, List<String> hosts) {}
}
