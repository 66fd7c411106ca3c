package weir.cli.simulation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.cli.output.Terminal;
import weir.json.simulation.BoundSearchJson;
import weir.json.simulation.StudyJson;
import weir.simulator.study.BoundSearch;
import weir.simulator.study.Claim;
import weir.simulator.study.CounterTable;
import weir.simulator.study.Study;

/** The TPR study and the search for its bounds, as tables. */
final class StudyText {
    private StudyText() {}

    static void describe(StudyJson study, Terminal text) {
        text.line("Simulated on " + study.network() + " with seed " + study.seed() + ". UGAL has T = "
                + study.threshold() + ", and TPR the bounds " + BoundSearch.text(study.bounds()) + ".");
        text.table(
                "Highest load carried, in flits per terminal and cycle",
                row(
                        "TRAFFIC",
                        Study.ROUTINGS.stream().map(routing -> routing.word().toUpperCase(Locale.ROOT))),
                sweptByTraffic(study).entrySet().stream()
                        .map(entry -> row(
                                entry.getKey(),
                                entry.getValue().stream()
                                        .map(series -> String.format(Locale.ROOT, "%.3f", series.sustained()))))
                        .toList());
        text.table(
                "DestC / Port_thr, in packets per window",
                List.of("TRAFFIC", "LOAD", "PUBLISHED", "ROUTING", "MEASURED", "UNDER UGAL-L"),
                study.counters().stream()
                        .map(row -> List.of(
                                row.traffic(),
                                Terminal.decimal(row.load()),
                                counts(row.published()),
                                row.routing(),
                                counts(row.measured()),
                                counts(row.underUgal())))
                        .toList());
        for (Claim finding : study.claims()) {
            text.table(
                    "Exceptions to: " + finding.claim(),
                    List.of("CASE"),
                    finding.exceptions().stream().map(List::of).toList());
        }
        text.table(
                "Claims",
                List.of("VERDICT", "HELD", "CLAIM"),
                study.claims().stream()
                        .map(finding -> List.of(
                                finding.verdict()
                                        .name()
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', ' '),
                                finding.tried() == 0 ? "" : finding.held() + " of " + finding.tried(),
                                finding.claim()))
                        .toList());
    }

    static void describe(BoundSearchJson search, Terminal text) {
        text.line("Simulated on " + search.network() + ". Latencies are geometric means over runs, in cycles.");
        text.table(
                "Tried, with seed " + search.seed(),
                List.of("BOUNDS", "LATENCY"),
                search.attempts().stream()
                        .map(attempt ->
                                List.of(BoundSearch.text(attempt.bounds()), Terminal.decimal(attempt.latency())))
                        .toList());
        text.table(
                "On other loads and seeds",
                List.of("TRAFFIC", "START", "FOUND"),
                search.heldOut().stream()
                        .map(row -> List.of(
                                row.traffic(),
                                Terminal.decimal(row.startLatency()),
                                Terminal.decimal(row.foundLatency())))
                        .toList());
        text.line("");
        text.line("Found " + BoundSearch.text(search.found()) + ", from " + BoundSearch.text(search.start()) + ".");
        text.line("On other loads and seeds they save " + Terminal.percent(search.gain()) + " +/- "
                + Terminal.percent(search.gainMargin()) + " of the latency"
                + (search.beatsStart() ? "." : ", which is no clear gain."));
    }

    /** The curves that go up to saturation, in the study's order. */
    static Map<String, List<StudyJson.SeriesJson>> sweptByTraffic(StudyJson study) {
        return study.curves().stream()
                .filter(series -> series.sustained() != null)
                .collect(Collectors.groupingBy(StudyJson.SeriesJson::traffic, LinkedHashMap::new, Collectors.toList()));
    }

    private static List<String> row(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }

    private static String counts(CounterTable.Counts counts) {
        return Terminal.decimal(counts.destC()) + " / " + Terminal.decimal(counts.portThr());
    }
}
