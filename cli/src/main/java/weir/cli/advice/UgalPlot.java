package weir.cli.advice;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import weir.formats.export.LinePlot;
import weir.formats.export.LinePlot.Axis;
import weir.formats.export.LinePlot.Panel;
import weir.formats.export.LinePlot.Point;
import weir.formats.export.LinePlot.Series;
import weir.json.advice.UgalAdviceJson;
import weir.json.advice.UgalAdviceJson.UgalPointJson;

/** The screening runs against their thresholds: those around 0 on a linear axis, and those above on a logarithmic one. */
final class UgalPlot {
    private UgalPlot() {}

    static LinePlot of(UgalAdviceJson advice, int portFlits) {
        int near = Math.max(4, portFlits / 8);
        List<UgalPointJson> aroundZero = advice.curve().stream()
                .filter(point -> Math.abs(point.threshold()) <= near)
                .toList();
        Axis linear = Axis.linear("Threshold", "flits × hops");
        Axis logarithmic = Axis.logarithmic("Threshold", "flits × hops");
        Axis cycles = Axis.linear("Latency", "cycles");
        Axis flits = Axis.linear("Accepted", "flits per terminal and cycle");
        ToDoubleFunction<UgalPointJson> latency = point -> Objects.requireNonNullElse(point.latency(), Double.NaN);
        ToDoubleFunction<UgalPointJson> accepted = UgalPointJson::accepted;
        int best = advice.threshold();
        return new LinePlot(
                String.format(
                        Locale.ROOT, "UGAL's threshold on %s at load %.3g, simulated", advice.network(), advice.load()),
                List.of(
                        new Panel(
                                "Latency around 0, unless saturated",
                                linear,
                                cycles,
                                series(aroundZero, latency, best)),
                        new Panel(
                                "Latency above 0, unless saturated",
                                logarithmic,
                                cycles,
                                series(advice.curve(), latency, best)),
                        new Panel("Throughput around 0", linear, flits, series(aroundZero, accepted, best)),
                        new Panel("Throughput above 0", logarithmic, flits, series(advice.curve(), accepted, best))));
    }

    private static List<Series> series(List<UgalPointJson> curve, ToDoubleFunction<UgalPointJson> figure, int best) {
        List<Point> points = curve.stream()
                .map(point -> new Point(point.threshold(), figure.applyAsDouble(point)))
                .toList();
        return List.of(
                new Series("short screening runs", points),
                new Series(
                        "best threshold",
                        points.stream().filter(point -> point.x() == best).toList()));
    }
}
