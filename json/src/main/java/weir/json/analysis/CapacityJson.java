package weir.json.analysis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.capacity.Capacity;
import weir.analytics.capacity.GroupLoad;
import weir.analytics.capacity.LinkGroup;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.formats.export.Csv;
import weir.json.Json;

/**
 * How full each tier and rail was over a period.
 *
 * @param start the first sweep used, which is later than was asked for if the history is shorter
 * @param resolutionSeconds the mean time between the sweeps used
 * @param thinning one stored sweep was used out of so many
 * @param threshold the utilization from which a link counts as saturated
 * @param rails each rail as a whole, with no tier or direction, followed by its tiers
 */
public record CapacityJson(
        Instant start,
        Instant end,
        Provenance provenance,
        double resolutionSeconds,
        long thinning,
        double threshold,
        List<GroupLoadJson> tiers,
        List<GroupLoadJson> rails) {
    private static final MathContext SIX_DIGITS = new MathContext(6);

    /** A {@link GroupLoad}, in hours. */
    public record GroupLoadJson(
            @Nullable Integer rail,
            @Nullable Integer tier,
            LinkGroup.@Nullable Direction direction,
            int links,
            @Nullable Double coverage,
            @Nullable Double meanUtilization,
            @Nullable Double p95Utilization,
            @Nullable Double peakUtilization,
            @Nullable Double stallCoverage,
            @Nullable Double meanStall,
            boolean stallEstimated,
            @Nullable Double marked,
            @Nullable Double saturatedLinkHours,
            @Nullable Double saturatedHours) {
        static GroupLoadJson of(GroupLoad load) {
            return new GroupLoadJson(
                    load.group().rail(),
                    load.group().tier(),
                    load.group().direction(),
                    load.links(),
                    Json.figure(load.coverage()),
                    Json.figure(load.meanUtilization()),
                    Json.figure(load.p95Utilization()),
                    Json.figure(load.peakUtilization()),
                    Json.figure(load.stallCoverage()),
                    Json.figure(load.meanStall()),
                    load.stallEstimated(),
                    Json.figure(load.marked()),
                    hours(load.saturatedLinkSeconds()),
                    hours(load.saturatedSeconds()));
        }
    }

    public static CapacityJson of(Capacity.Report report, Provenance provenance, long thinning) {
        List<GroupLoadJson> groups =
                report.groups().stream().map(GroupLoadJson::of).toList();
        return new CapacityJson(
                Nanos.toInstant(report.startNanos()),
                Nanos.toInstant(report.endNanos()),
                provenance,
                significant(report.resolutionSeconds()),
                thinning,
                report.threshold(),
                groups.stream().filter(group -> group.rail() == null).toList(),
                groups.stream().filter(group -> group.rail() != null).toList());
    }

    /** The tiers, then the rails. Every row repeats the period, so that reports can be appended to one sheet. */
    public String toCsv() {
        List<Csv.Column<GroupLoadJson>> columns = new ArrayList<>(List.of(
                column("rail", row -> Objects.toString(row.rail(), "all")),
                column("tier", row -> Objects.toString(row.tier(), "all")),
                column("direction", row -> Wording.word(Objects.toString(row.direction(), "all"))),
                column("links", GroupLoadJson::links),
                column("coverage", GroupLoadJson::coverage),
                column("mean_utilization", GroupLoadJson::meanUtilization),
                column("p95_utilization", GroupLoadJson::p95Utilization),
                column("peak_utilization", GroupLoadJson::peakUtilization),
                column("stall_coverage", GroupLoadJson::stallCoverage),
                column("mean_stall", GroupLoadJson::meanStall),
                column("saturated_link_hours", GroupLoadJson::saturatedLinkHours),
                column("saturated_hours", GroupLoadJson::saturatedHours),
                column("threshold", row -> threshold),
                column("start", row -> start),
                column("end", row -> end),
                column("resolution_seconds", row -> resolutionSeconds),
                column("provenance", row -> Wording.word(provenance))));
        if (tiers.stream().anyMatch(tier -> tier.marked() != null)) {
            columns.add(column("marked", GroupLoadJson::marked));
        }
        return Csv.of(columns, Stream.concat(tiers.stream(), rails.stream()).toList());
    }

    private static Csv.Column<GroupLoadJson> column(String heading, Csv.Cell<GroupLoadJson> cell) {
        return new Csv.Column<>(heading, cell);
    }

    private static @Nullable Double hours(double seconds) {
        return Double.isNaN(seconds) ? null : significant(seconds / 3600);
    }

    /** Fixed decimals would round a short saturation to none. */
    static double significant(double value) {
        return new BigDecimal(value, SIX_DIGITS).doubleValue();
    }
}
