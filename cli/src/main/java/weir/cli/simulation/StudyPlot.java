package weir.cli.simulation;

import java.util.Objects;
import weir.formats.export.LinePlot;
import weir.json.simulation.StudyJson;

/** The study's figure: latency against load, with a panel for each traffic pattern. */
final class StudyPlot {
    /** The routings differ by a few cycles, which the climb to saturation would dwarf. */
    private static final double HIGHEST_LATENCY = 40;

    private StudyPlot() {}

    static LinePlot of(StudyJson study) {
        return new LinePlot(
                "Simulated latency on " + study.network() + ", with T = " + study.threshold() + " for UGAL",
                StudyText.sweptByTraffic(study).entrySet().stream()
                        .map(entry -> new LinePlot.Panel(
                                entry.getKey(),
                                LinePlot.Axis.linear("Load", "flits per terminal and cycle"),
                                LinePlot.Axis.linear("Mean latency", "cycles").upTo(HIGHEST_LATENCY),
                                entry.getValue().stream().map(StudyPlot::line).toList()))
                        .toList());
    }

    private static LinePlot.Series line(StudyJson.SeriesJson series) {
        return new LinePlot.Series(
                series.routing(),
                series.points().stream()
                        .takeWhile(run -> !run.saturated())
                        .map(run -> new LinePlot.Point(
                                run.load(),
                                Objects.requireNonNullElse(run.latency(), Double.NaN),
                                Objects.requireNonNullElse(run.latencyMargin(), Double.NaN)))
                        .toList());
    }
}
