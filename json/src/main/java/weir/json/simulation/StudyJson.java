package weir.json.simulation;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.fabric.tpr.RegionBounds;
import weir.formats.export.Csv;
import weir.json.Json;
import weir.simulator.experiment.Schedule;
import weir.simulator.study.Claim;
import weir.simulator.study.Claims;
import weir.simulator.study.CounterTable;
import weir.simulator.study.LoadSeries;
import weir.simulator.study.Study;

/**
 * The TPR study. Loads are flits for each terminal and cycle, and times are cycles.
 *
 * @param threshold the T of the routings that have only one
 * @param counters empty on any group but the published one
 */
public record StudyJson(
        String network,
        long seed,
        int threshold,
        RegionBounds bounds,
        Schedule schedule,
        List<Claim> claims,
        List<SeriesJson> curves,
        List<CountersJson> counters,
        Provenance provenance) {
    private static final List<Csv.Column<Run>> COLUMNS = List.of(
            new Csv.Column<>("traffic", run -> run.series.traffic),
            new Csv.Column<>("routing", run -> run.series.routing),
            new Csv.Column<>("load", run -> run.outcome.load()),
            new Csv.Column<>("saturated", run -> run.outcome.saturated()),
            new Csv.Column<>("accepted", run -> run.outcome.accepted()),
            new Csv.Column<>("latency", run -> run.outcome.latency()),
            new Csv.Column<>("latency_margin", run -> run.outcome.latencyMargin()),
            new Csv.Column<>("latency_99", run -> run.outcome.latency99()),
            new Csv.Column<>("hops", run -> run.outcome.hops()));

    /** @param sustained the highest load that did not saturate; null for the routings that run at three loads only */
    public record SeriesJson(
            String traffic, String routing, @Nullable Double sustained, List<OutcomeJson> points) {
        static SeriesJson of(LoadSeries series, @Nullable Double sustained) {
            return new SeriesJson(
                    series.mix().word(),
                    series.routing().word(),
                    sustained,
                    series.points().stream()
                            .map(point -> OutcomeJson.of(point.load(), point.outcome()))
                            .toList());
        }
    }

    /** @param measured under {@code routing} */
    public record CountersJson(
            String traffic,
            double load,
            CounterTable.Counts published,
            String routing,
            CounterTable.Counts measured,
            CounterTable.Counts underUgal) {
        static CountersJson of(CounterTable.Row row) {
            return new CountersJson(
                    row.mix().word(),
                    row.load(),
                    row.published(),
                    row.routing().word(),
                    rounded(row.measured()),
                    rounded(row.underUgal()));
        }

        private static CounterTable.Counts rounded(CounterTable.Counts counts) {
            return new CounterTable.Counts(Json.rounded(counts.destC()), Json.rounded(counts.portThr()));
        }
    }

    private record Run(SeriesJson series, OutcomeJson outcome) {}

    public static StudyJson of(String network, Study.Settings settings, Study study) {
        return new StudyJson(
                network,
                settings.seed(),
                settings.threshold(),
                settings.bounds(),
                settings.schedule(),
                Claims.judge(study),
                Stream.concat(
                                study.series().stream().map(series -> SeriesJson.of(series, series.sustained())),
                                study.variants().stream().map(series -> SeriesJson.of(series, null)))
                        .toList(),
                study.counters().stream().map(CountersJson::of).toList(),
                Provenance.SIMULATED);
    }

    /** One row for each run. */
    public String toCsv() {
        return Csv.of(
                COLUMNS,
                curves.stream()
                        .flatMap(series -> series.points.stream().map(outcome -> new Run(series, outcome)))
                        .toList());
    }
}
