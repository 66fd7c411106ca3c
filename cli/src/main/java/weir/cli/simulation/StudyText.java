package weir.cli.simulation;

import static weir.cli.output.Terminal.column;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.cli.output.Terminal;
import weir.json.simulation.BoundSearchJson;
import weir.json.simulation.StudyJson;
import weir.simulator.Words;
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
                study.counters().stream(),
                column("TRAFFIC", row -> row.traffic()),
                column("LOAD", row -> Terminal.decimal(row.load())),
                column("PUBLISHED", row -> counts(row.published())),
                column("ROUTING", row -> row.routing()),
                column("MEASURED", row -> counts(row.measured())),
                column("UNDER UGAL-L", row -> counts(row.underUgal())));
        for (Claim finding : study.claims()) {
            text.table(
                    "Exceptions to: " + finding.claim(), finding.exceptions().stream(), column("CASE", line -> line));
        }
        text.table(
                "Claims",
                study.claims().stream(),
                column("VERDICT", claim -> Words.of(claim.verdict()).replace('-', ' ')),
                column("HELD", claim -> claim.tried() == 0 ? "" : claim.held() + " of " + claim.tried()),
                column("CLAIM", Claim::claim));
    }

    static void describe(BoundSearchJson search, Terminal text) {
        text.line("Simulated on " + search.network() + ". Latencies are geometric means over runs, in cycles.");
        text.table(
                "Tried, with seed " + search.seed(),
                search.attempts().stream(),
                column("BOUNDS", attempt -> BoundSearch.text(attempt.bounds())),
                column("LATENCY", attempt -> Terminal.decimal(attempt.latency())));
        text.table(
                "On other loads and seeds",
                search.heldOut().stream(),
                column("TRAFFIC", row -> row.traffic()),
                column("START", row -> Terminal.decimal(row.startLatency())),
                column("FOUND", row -> Terminal.decimal(row.foundLatency())));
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
